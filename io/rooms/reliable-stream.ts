import { MAX_MESSAGE_BYTES } from "../online/transport.ts";
import { FrameKind, HEADER_BYTES, PART_BYTES } from "./protocol.ts";

/** Each receipt stands for this many bytes. */
const RECEIPT_BYTES = 2 * PART_BYTES;
/** Bytes that may be on their way to one peer. So the server never holds a whole snapshot for a slow reader. */
const WINDOW_BYTES = 4 * RECEIPT_BYTES;
const MOST_WAITING_BYTES = 3 * MAX_MESSAGE_BYTES.reliable;
const NOTHING = new Uint8Array();

export interface StreamEnds {
  send(kind: number, payload: Uint8Array): void;
  deliver(message: Uint8Array): void;
  /** The peer has broken the rules, or has long stopped reading. */
  fail(): void;
}

/** The reliable channel to one peer: messages of any size, in parts, as fast as the peer takes them. */
export class ReliableStream {
  readonly #waiting: [kind: number, payload: Uint8Array][] = [];
  #waitingBytes = 0;
  #bytesInFlight = 0;
  #parts: Uint8Array[] = [];
  #bytesSinceReceipt = 0;

  constructor(private readonly ends: StreamEnds) {}

  send(message: Uint8Array): void {
    if (this.#waitingBytes > MOST_WAITING_BYTES) {
      this.ends.fail();
      return;
    }
    let rest = new Uint8Array(message);
    for (; rest.length > PART_BYTES; rest = rest.subarray(PART_BYTES)) {
      this.#waiting.push([FrameKind.part, rest.subarray(0, PART_BYTES)]);
    }
    this.#waiting.push([FrameKind.lastPart, rest]);
    this.#waitingBytes += message.length;
    this.#flush();
  }

  receiveReceipt(): void {
    this.#bytesInFlight -= RECEIPT_BYTES;
    if (this.#bytesInFlight < 0) this.ends.fail();
    else this.#flush();
  }

  receivePart(payload: Uint8Array, isLast: boolean): void {
    const length = this.#parts.length * PART_BYTES + payload.length;
    if (length > MAX_MESSAGE_BYTES.reliable || (!isLast && payload.length !== PART_BYTES)) {
      this.ends.fail();
      return;
    }
    this.#parts.push(payload);
    this.#bytesSinceReceipt += HEADER_BYTES + payload.length;
    if (this.#bytesSinceReceipt >= RECEIPT_BYTES) {
      this.#bytesSinceReceipt -= RECEIPT_BYTES;
      this.ends.send(FrameKind.receipt, NOTHING);
    }
    if (!isLast) return;
    const message = new Uint8Array(length);
    for (const [index, part] of this.#parts.entries()) message.set(part, index * PART_BYTES);
    this.#parts = [];
    this.ends.deliver(message);
  }

  #flush(): void {
    let sent = 0;
    for (; sent < this.#waiting.length && this.#bytesInFlight < WINDOW_BYTES; sent++) {
      const [kind, payload] = this.#waiting[sent];
      this.#waitingBytes -= payload.length;
      this.#bytesInFlight += HEADER_BYTES + payload.length;
      this.ends.send(kind, payload);
    }
    this.#waiting.splice(0, sent);
  }
}
