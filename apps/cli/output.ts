import { Console } from "node:console";
import { fstatSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";

export const CLEAR_LINE = "\r\x1b[K";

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

/** A reader that has seen enough, such as `head`, closes the pipe. That is no failure. */
export function isReaderGone(): boolean {
  return writeError?.code === "EPIPE";
}

/** Waits until all output is out. If some was lost, says why and gives false. */
export async function finishOutput(): Promise<boolean> {
  await flushed(process.stdout);
  // A stream tells of an error a moment after the write.
  await setImmediate();
  const error = isReaderGone() ? undefined : writeError;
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
  // On a terminal, a line of progress may be in the way.
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ""}${withoutPasswords(text)}\n`);
}

/**
 * Hides the password of any address on the command line, which a message about a mistake there
 * would repeat. It looks for what was typed, since a mistyped address has no sure form.
 */
export function withoutPasswords(text: string): string {
  return process.argv.reduce((hidden, argument) => {
    const login = /:(?:\/\/)?(.+@)/s.exec(argument)?.[1];
    return login && /redis|:\/\//i.test(argument) ? hidden.replaceAll(login, "***@") : hidden;
  }, text);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** On one line, and unable to steer the terminal. */
export function harmless(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** The first `leftward` columns line up on their left, and the others on their right. */
export function aligned(cells: readonly (readonly string[])[], leftward: number): string[] {
  const widths = cells[0].map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
  );
  const pad = (cell: string, column: number) =>
    column < leftward ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join("  "));
}
