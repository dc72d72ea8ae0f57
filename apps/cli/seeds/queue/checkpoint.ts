import { createHash } from "node:crypto";
import { fstatSync } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import * as z from "zod/mini";
import { writeFileAtomically } from "../../../../io/node/files.ts";
import { failure } from "../../host.ts";
import type { Collected } from "../collector.ts";
import { readMessage } from "./protocol.ts";

const CHECKPOINT_VERSION = 1;
/** The stem, and the owner if there is one. */
const FILE_NAME = /^(.*?)(?:\.(\d+))?\.sweep$/;
/** What `writeFileAtomically` leaves of a runner that is killed while it saves. */
const DRAFT_NAME = /^\.(.*?)\.(\d+)\.sweep\.[\da-f-]{36}$/;

const Envelope = z.object({
  version: z.literal(CHECKPOINT_VERSION),
  digest: z.string(),
  content: z.unknown(),
});

/** Standard output, if it is a file. */
interface OutputFile {
  readonly id: string;
  readonly size: number;
}

interface Content {
  readonly collected: Collected;
  /** Lines that are out, of the runs after those collected. */
  readonly printed: number;
  readonly output?: OutputFile;
  /** The lines that were about to be printed. The file's size tells whether they were. */
  readonly printing?: { readonly lines: number; readonly bytes: number };
}

/** Where an earlier runner got to. */
export type Resumption =
  | { readonly kind: "none" | "damaged" | "output emptied" }
  | ({ readonly kind: "found" } & Pick<Content, "collected" | "printed">);

/**
 * A file in the working directory that says how far a sweep is. It is not on the server, which may lose
 * it. Its name holds a hash of the sweep, and the id of the process for as long as that runs it.
 */
export class Checkpoint {
  readonly #stem: string;
  readonly #file: string;

  constructor(sweep: object) {
    this.#stem = `.tickloom-${digestOf(sweep)}`;
    this.#file = `${this.#stem}.${process.pid}.sweep`;
  }

  /** Takes over from a runner of the same sweep that no longer runs. */
  async adopt(): Promise<Resumption> {
    const names = await readdir(".");
    for (const draft of names.filter((name) => this.#isAbandoned(name, DRAFT_NAME))) {
      await rm(draft, { force: true });
    }
    for (const name of names.filter((name) => this.#isAbandoned(name, FILE_NAME))) {
      // Of two that try at once, one finds it gone.
      const isOurs = await rename(name, this.#file).then(
        () => true,
        () => false,
      );
      if (isOurs) return resumptionFrom(await readFile(this.#file, "utf8"));
    }
    return { kind: "none" };
  }

  async save(collected: Collected, printed = 0, printing?: Content["printing"]): Promise<void> {
    const content: Content = { collected, printed, output: outputFile(), printing };
    const text = JSON.stringify({
      version: CHECKPOINT_VERSION,
      digest: digestOf(content),
      content,
    });
    await writeFileAtomically(this.#file, text).catch(failure(this.#file, "written"));
  }

  /** Leaves it for the next runner, whoever has this process's id by then. */
  async release(): Promise<void> {
    await rename(this.#file, `${this.#stem}.sweep`);
  }

  async remove(): Promise<void> {
    await rm(this.#file, { force: true });
  }

  #isAbandoned(name: string, pattern: RegExp): boolean {
    const [, stem, owner] = pattern.exec(name) ?? [];
    return stem === this.#stem && !(owner && isAnotherProcess(Number(owner)));
  }
}

function resumptionFrom(text: string): Resumption {
  const envelope = readMessage(Envelope, text);
  if (!envelope?.content || envelope.digest !== digestOf(envelope.content))
    return { kind: "damaged" };
  const { collected, printed, output, printing } = envelope.content as Content;
  const now = outputFile();
  if (!output || now?.id !== output.id) return { kind: "found", collected, printed };
  if (now.size < output.size) return { kind: "output emptied" };
  const isOut = printing !== undefined && now.size === output.size + printing.bytes;
  return { kind: "found", collected, printed: printed + (isOut ? printing.lines : 0) };
}

function outputFile(): OutputFile | undefined {
  const found = fstatSync(process.stdout.fd, { bigint: true });
  return found.isFile() ? { id: `${found.dev} ${found.ino}`, size: Number(found.size) } : undefined;
}

function isAnotherProcess(id: number): boolean {
  try {
    // Signal 0 is not sent. It only asks whether the process is there.
    return id !== process.pid && process.kill(id, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === "EPERM";
  }
}

function digestOf(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 16);
}
