import { Console } from "node:console";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** For a long stream: waits for a slow reader. Gives false once the reader has gone. */
export function printInTurn(text: string): Promise<boolean> {
  return new Promise((done) => process.stdout.write(`${text}\n`, (error) => done(!error)));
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
