import { frozenJson, type JsonObject, MOST_PLAYERS } from "tickloom";
import * as z from "zod/mini";
import { LONGEST_LABEL } from "../options.ts";
import { type Reader, Writer } from "./bytes.ts";
import type { Entry, InputCodec } from "./input-codec.ts";

/**
 * Every message but a packet: a zero byte, this version, JSON as a text, and then any stretches of
 * input and any snapshot. The first two never change, so that every version can refuse any other.
 */
export const PROTOCOL = 1;
const LARGEST_JSON = 1024 * 1024;
/** The most steps that a desync's trace covers. */
export const LONGEST_TRACE = 1024;

const whole = z.int().check(z.minimum(0), z.maximum(2 ** 32));
const hash = z.string().check(z.length(16));
const label = z.string().check(z.maxLength(LONGEST_LABEL));

const roster = z.object({
  /** Drawn by lot at the start. */
  match: whole,
  /** Rises with each change of the seats. */
  epoch: whole,
  /** The member who makes those changes. */
  host: whole,
  /** By player. A member has another `life` each time that it has lost its place in the match. */
  seats: z
    .array(z.nullable(z.object({ member: whole, life: whole })))
    .check(z.minLength(1), z.maxLength(MOST_PLAYERS)),
});

const message = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("status"),
    game: label,
    scene: label,
    /** A digest of the scene's data. */
    variant: hash,
    life: whole,
    roster: z.optional(roster),
    /** While it has lost its place: the last step that it had confirmed. */
    holds: z.optional(whole),
    /** It has caught up, and would take its seat. */
    isReady: z.boolean(),
    /** The members that it will have nothing more to do with. */
    shuns: z.array(whole).check(z.maxLength(64)),
  }),
  z.object({
    type: z.literal("start"),
    roster,
    seed: z.optional(whole),
    storage: z.custom<JsonObject>((value) => value?.constructor === Object),
  }),
  /** Its stretches are those of the seats that have changed hands. */
  z.object({ type: z.literal("reseat"), roster, formerHost: whole }),
  z.object({ type: z.literal("ask") }),
  /** Its snapshot is of `step`, and its stretches go on from there, one for each seat. */
  z.object({ type: z.literal("welcome"), roster, step: whole, hash }),
  z.object({ type: z.literal("tooLarge") }),
  z.object({ type: z.literal("hash"), step: whole, hash }),
  /** `trace` has the hash of each step up to this one, if running them again came out the same. */
  z.object({
    type: z.literal("desync"),
    step: whole,
    hash,
    trace: z.array(hash).check(z.maxLength(LONGEST_TRACE)),
  }),
]);

/** Who plays which seat. */
export type Roster = z.output<typeof roster>;

/** One player's input in the steps from `after` + 1 to `last`. */
export interface Stretch {
  readonly player: number;
  readonly after: number;
  readonly last: number;
  readonly entries: readonly Entry[];
}

export type Message = z.output<typeof message> & {
  readonly stretches?: readonly Stretch[];
  readonly snapshot?: Uint8Array;
};
export type MessageOf<Type extends Message["type"]> = Message & { readonly type: Type };

/** A message of another version of the protocol, which is no fault of its sender. */
export interface Foreign {
  readonly type: "foreign";
  readonly protocol: number;
}

export function writeMessage(whole: Message, codec: InputCodec): Uint8Array {
  const { stretches = [], snapshot, ...json } = whole;
  const writer = new Writer().byte(0).varint(PROTOCOL).text(JSON.stringify(json));
  writer.varint(stretches.length);
  for (const { player, after, last, entries } of stretches) {
    writer.varint(player).varint(after).varint(last).varint(entries.length);
    codec.writeEntries(writer, after, entries);
  }
  return writer.finish(snapshot);
}

export function readMessage(reader: Reader, codec: InputCodec): Message | Foreign {
  if (reader.byte() !== 0) throw new Error("it is of no known kind.");
  const protocol = reader.varint();
  if (protocol !== PROTOCOL) return { type: "foreign", protocol };
  const { data } = message.safeParse(JSON.parse(reader.text(LARGEST_JSON)));
  if (!data) throw new Error("it is of no known shape.");
  if (data.type === "start") data.storage = frozenJson(data.storage, "Storage") as JsonObject;
  const count = reader.varint();
  if (count > MOST_PLAYERS) throw new Error("it has input for too many players.");
  const stretches = Array.from({ length: count }, () => readStretch(reader, codec));
  const snapshot = reader.rest();
  if (snapshot.length > 0 !== (data.type === "welcome")) throw new Error("its length is wrong.");
  return { ...data, stretches, snapshot };
}

function readStretch(reader: Reader, codec: InputCodec): Stretch {
  const [player, after, last] = [reader.varint(), reader.varint(), reader.varint()];
  if (last < after) throw new Error("its steps are out of order.");
  const entries: Entry[] = [];
  for (let left = reader.varint(); left > 0; left--) {
    entries.push(codec.readEntry(reader, entries.at(-1)?.[0] ?? after, last));
  }
  return { player, after, last, entries };
}
