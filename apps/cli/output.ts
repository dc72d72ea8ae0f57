import { Console } from "node:console";
import { fstatSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";

/** The first error in writing to standard output. */
let writeError: NodeJS.ErrnoException | undefined;

function noteWriteError(error: unknown): void {
  writeError ??= (error ?? undefined) as NodeJS.ErrnoException | undefined;
}

/** Called first, so that an error in writing is heard whoever writes. */
export function watchOutput(): void {
  process.stdout.on("error", noteWriteError);
  // There is nowhere left to tell of this one, and the result may still be whole.
  process.stderr.on("error", () => {});
}

/** Waits until all output is out. If some was lost, says why and gives false. */
export async function finishOutput(): Promise<boolean> {
  await flushed(process.stdout);
  // A stream tells of an error a moment after the write.
  await setImmediate();
  // A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
  const error = writeError?.code === "EPIPE" ? undefined : writeError;
  if (error) {
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
    tell(`standard output: cannot be written: ${cause}.`);
  }
  await flushed(process.stderr);
  return !error;
}

export async function flushed(stream: NodeJS.WriteStream): Promise<void> {
  if (stream.writableLength > 0) await new Promise((done) => stream.write("", done));
}

export function print(text: string): void {
  void printInTurn(text);
}

/** For a long stream: waits for a slow reader. Gives false once no more can be written. */
export async function printInTurn(text: string): Promise<boolean> {
  const { stdout } = process;
  try {
    // To a file, the stream would take a write that a full disk cut short for a whole one.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, `${text}\n`);
    else noteWriteError(await new Promise((done) => stdout.write(`${text}\n`, done)));
  } catch (error) {
    noteWriteError(error);
  }
  return writeError === undefined;
}

/** What a plugin logs must not land in the middle of a document. */
export function keepLogsOffOutput(): void {
  globalThis.console = new Console(process.stderr);
}

export function printJson(document: unknown): void {
  print(JSON.stringify(document, undefined, 2));
}

/** For all but the result: problems and warnings. */
export function tell(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
