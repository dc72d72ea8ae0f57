import { createReadStream } from "node:fs";
import { Command } from "commander";
import { FileError, messageOf } from "tickloom";
import * as z from "zod/mini";
import { inPlainWords } from "../../../io/node/files.ts";
import { enginePath } from "../../../io/node/paths.ts";
import { failure, noteAsRead } from "../host.ts";
import type { Line } from "../seeds/summary/line.ts";
import {
  deliverSummary,
  demandWritablePage,
  type SummaryOptions,
  withSummaryOptions,
} from "../seeds/summary/options.ts";
import { Tally } from "../seeds/summary/tally.ts";

/** In characters. */
const LONGEST_LINE = 64_000_000;

const sweepLine = z.looseObject({
  seed: z.int(),
  status: z.string(),
  vary: z.optional(z.record(z.string(), z.unknown())),
});

export function summaryCommand(): Command {
  const command = new Command("summary")
    .description("sums up the lines that run --seeds printed")
    .argument("<file>", "a file of those lines, or - for standard input");
  return withSummaryOptions(command).action(summariseFile);
}

async function summariseFile(path: string, options: SummaryOptions): Promise<void> {
  const isPiped = path === "-";
  const file = isPiped ? "standard input" : enginePath(path);
  if (!isPiped) noteAsRead(path);
  await demandWritablePage(options);
  const tally = new Tally(options.measure);
  let line = 0;
  await inPlainWords(async () => {
    for await (const text of linesOf(isPiped ? process.stdin : createReadStream(path))) {
      line++;
      try {
        if (text.trim() !== "") tally.add(parseLine(text));
      } catch (thrown) {
        throw new FileError([{ file, line, column: 1, path: "", message: messageOf(thrown) }]);
      }
    }
  }).catch((thrown) =>
    thrown instanceof FileError ? Promise.reject(thrown) : failure(path, "read")(thrown),
  );
  if (Object.keys(tally.totals.groups).length === 0) throw new Error(`${file}: it has no lines.`);
  const origin = { title: file, command: "tickloom run SCENE --ticks N" };
  await deliverSummary(tally, origin, { ...options, summary: true });
  tally.demandMeasured();
}

async function* linesOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let unfinished = "";
  for await (const chunk of bytes) {
    // Windows PowerShell's > writes UTF-16, after a mark.
    decoder ??= new TextDecoder(chunk[0] === 0xff ? "utf-16le" : "utf-8");
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    if (unfinished.length > LONGEST_LINE) throw new Error("a line has over 64 million characters.");
    yield* lines;
  }
  yield unfinished;
}

function parseLine(text: string): Line {
  try {
    return sweepLine.parse(JSON.parse(text)) as Line;
  } catch {
    throw new Error("this is not a whole line of run --seeds. Remove it.");
  }
}
