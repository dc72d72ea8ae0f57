import { type Reader, Writer } from "./bytes.ts";
import type { Entry, InputCodec } from "./input-codec.ts";

/** A packet's first byte is this, plus its flags. Those of other messages are below it. */
export const PACKET = 0x80;
const WANTS_ANSWER = 1;
const HAS_ECHO = 2;

/** Clocks are sent as milliseconds modulo this. */
export const CLOCK_SPAN = 0x10000;

/** What peers send each other in every tick: recent input, and how far each has got. */
export interface Packet {
  /** The sender's roster. A packet from under another counts for nothing. */
  readonly epoch: number;
  readonly host: number;
  readonly wantsAnswer: boolean;
  readonly time: number;
  /** The receiver's last `time`, plus how long the sender has had it. */
  readonly echo: number | undefined;
  /** The step that the sender's world is at. */
  readonly step: number;
  /** The last step for which the sender has given its own input. */
  readonly end: number;
  /** The last step for which the sender has every player's input. */
  readonly known: number;
  /** How far the sender has the receiver's input, and the receiver's `known` as it last heard it. */
  readonly received: number;
  readonly heardKnown: number;
  /** `entries` are the sender's inputs in the steps from `after` + 1 to `last`. */
  readonly after: number;
  readonly last: number;
  readonly entries: readonly Entry[];
}

/** All near the sender's step, so each takes one byte as a difference from it. */
const STEPS = ["end", "known", "received", "heardKnown", "after", "last"] as const;

export function writePacket(packet: Packet, codec: InputCodec): Uint8Array {
  const { wantsAnswer, echo, step } = packet;
  const writer = new Writer()
    .byte(PACKET + (wantsAnswer ? WANTS_ANSWER : 0) + (echo === undefined ? 0 : HAS_ECHO))
    .varint(packet.epoch)
    .varint(packet.host)
    .u16(packet.time);
  if (echo !== undefined) writer.u16(echo);
  writer.varint(step);
  for (const key of STEPS) writer.signed(packet[key] - step);
  codec.writeEntries(writer, packet.after, packet.entries);
  return writer.finish();
}

export function readPacket(reader: Reader, codec: InputCodec): Packet {
  const flags = reader.byte() - PACKET;
  if (flags > WANTS_ANSWER + HAS_ECHO) throw new Error("it is of no known kind.");
  const [epoch, host, time] = [reader.varint(), reader.varint(), reader.u16()];
  const echo = flags & HAS_ECHO ? reader.u16() : undefined;
  const step = reader.varint();
  const [end, known, received, heardKnown, after, last] = STEPS.map(() => step + reader.signed());
  if (Math.min(known, received, heardKnown + 1, after, last - after, end - last) < 0) {
    throw new Error("its steps are out of order.");
  }
  const entries: Entry[] = [];
  while (!reader.isAtEnd) entries.push(codec.readEntry(reader, entries.at(-1)?.[0] ?? after, last));
  const wantsAnswer = (flags & WANTS_ANSWER) !== 0;
  const steps = { step, end, known, received, heardKnown, after, last };
  return { epoch, host, wantsAnswer, time, echo, ...steps, entries };
}
