import { createReadStream } from "node:fs";
import { Command } from "commander";
import { FileError, messageOf } from "tickloom";
import * as z from "zod/mini";
import { inPlainWords } from "../../../io/node/files.ts";
import { enginePath } from "../../../io/node/paths.ts";
import { failure, noteAsRead } from "../host.ts";
import { counted, harmless, tell } from "../output.ts";
import type { Line } from "../seeds/summary/line.ts";
import {
  deliverSummary,
  demandWritablePage,
  type SummaryOptions,
  withSummaryOptions,
} from "../seeds/summary/options.ts";
import { SeenRuns } from "../seeds/summary/seen-runs.ts";
import { Tally } from "../seeds/summary/tally.ts";

/** In characters. */
const LONGEST_LINE = 64_000_000;
const ONE_A_LINE = "Give one run on each line, as run --seeds prints them.";

const sweepLine = z.looseObject({
  seed: z.int(),
  status: z.enum(["running", "waiting", "loading", "stopped", "failed"]),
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
  const seen = new SeenRuns();
  const repeats = { count: 0, firstLine: 0 };
  let line = 0;
  await inPlainWords(async () => {
    for await (const text of linesOf(isPiped ? process.stdin : createReadStream(path))) {
      line++;
      try {
        if (text.trim() === "") continue;
        const run = parseLine(text);
        tally.add(run);
        if (!seen.add(run) && repeats.count++ === 0) repeats.firstLine = line;
      } catch (thrown) {
        throw new FileError([{ file, line, column: 1, path: "", message: messageOf(thrown) }]);
      }
    }
  }).catch((thrown) =>
    thrown instanceof FileError ? Promise.reject(thrown) : failure(path, "read")(thrown),
  );
  if (Object.keys(tally.totals.groups).length === 0) throw new Error(`${file}: it has no lines.`);
  if (repeats.count > 0) {
    tell(
      `${file}:${repeats.firstLine}:1: warning: this seed and variant came before, as in ${counted(repeats.count, "line")} in all. A run that counts twice makes the intervals too narrow.`,
    );
  }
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
  if (/^\s*\[\s*(\{|$)/.test(text)) throw new Error(`this is a list. ${ONE_A_LINE}`);
  if (text.trim() === "{") throw new Error(`this run is spread over lines. ${ONE_A_LINE}`);
  const parsed = sweepLine.safeParse(parseJson(text));
  if (parsed.success) return parsed.data as Line;
  const [key = "seed"] = parsed.error.issues[0].path;
  throw new Error(`this is not a line of run --seeds: its "${String(key)}" is missing or wrong.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (thrown) {
    const why = harmless(messageOf(thrown));
    throw new Error(`this is not a whole line of run --seeds. Mend it or remove it: ${why}`);
  }
}
