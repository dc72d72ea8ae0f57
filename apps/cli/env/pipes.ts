import type { Readable } from "node:stream";

/** A tag of four letters, and the body's length in 32 bits. */
const HEADER_BYTES = 8;
const TAG_BYTES = 4;

export interface Message {
  readonly tag: string;
  readonly body: Buffer;
}

/** Writes one message, whose body is the parts one after another. */
export type Send = (tag: string, parts: readonly ArrayBufferView[]) => void;

/** Keeps standard output for messages. All else that is written there, by any thread, goes to standard error. */
export function takeStandardOutput(): Send {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = (...given) => {
    Reflect.apply(stderr.write, stderr, given);
    // A worker's log is piped here, and would wait for a "drain" that only standard error emits.
    return true;
  };
  return (tag, parts) => {
    const header = Buffer.alloc(HEADER_BYTES, tag);
    const bytes = parts.map((it) => new Uint8Array(it.buffer, it.byteOffset, it.byteLength));
    const message = Buffer.concat([header, ...bytes]);
    message.writeUInt32LE(message.length - HEADER_BYTES, TAG_BYTES);
    write(message);
  };
}

/** The messages of a stream, until it ends. `lengths` has each known tag, and the bytes in its body. */
export async function* messagesOf(
  stream: Readable,
  lengths: ReadonlyMap<string, number>,
): AsyncGenerator<Message> {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = HEADER_BYTES;
  for await (const chunk of stream) {
    chunks.push(chunk);
    held += chunk.length;
    while (held >= needed) {
      const bytes = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      const tag = bytes.toString("latin1", 0, TAG_BYTES);
      needed = HEADER_BYTES + checkedLength(tag, bytes.readUInt32LE(TAG_BYTES), lengths);
      chunks = [bytes];
      if (held < needed) break;
      yield { tag, body: bytes.subarray(HEADER_BYTES, needed) };
      chunks = held > needed ? [bytes.subarray(needed)] : [];
      held -= needed;
      needed = HEADER_BYTES;
    }
  }
  if (held > 0) throw new Error("standard input: it ended in the middle of a message.");
}

function checkedLength(tag: string, length: number, lengths: ReadonlyMap<string, number>): number {
  const expected = lengths.get(tag);
  if (expected === length) return length;
  const problem =
    expected === undefined
      ? `${JSON.stringify(tag)} is not a request. They are ${[...lengths.keys()].join(", ")}.`
      : `${tag} takes ${expected} bytes, not ${length}.`;
  throw new Error(`standard input: ${problem}`);
}
