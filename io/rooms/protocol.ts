// What a page and the server of rooms say to each other. Text messages are JSON, and concern the
// room. Binary ones are frames, which the server passes from one member to another.
import * as z from "zod/mini";
import { MAX_MESSAGE_BYTES } from "../online/transport.ts";

export const PROTOCOL_VERSION = 1;
export const ROOM_CODE = /^[0-9a-f]{32}$/;
/** Players and spectators together. */
export const MOST_MEMBERS = 16;
export const LONGEST_NAME = 32;
/** Ms between the server's signs of life, and ms of silence after which either end gives up a connection. */
export const HEARTBEAT = { every: 4000, patience: 12_000 } as const;

/** A frame is its kind in one byte, a line in four, and a payload. */
export const HEADER_BYTES = 5;
/** A reliable message is cut into parts of this size, so that a snapshot holds up nothing else for long. */
export const PART_BYTES = 16 * 1024;
export const FrameKind = { unreliable: 0, part: 1, lastPart: 2, receipt: 3, signal: 4 } as const;

/** By kind. */
const LARGEST_PAYLOAD: Readonly<Record<number, number>> = {
  [FrameKind.unreliable]: MAX_MESSAGE_BYTES.unreliable,
  [FrameKind.part]: PART_BYTES,
  [FrameKind.lastPart]: PART_BYTES,
  [FrameKind.receipt]: 0,
  [FrameKind.signal]: PART_BYTES,
};

export function isFrame(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && bytes.length - HEADER_BYTES <= LARGEST_PAYLOAD[bytes[0]];
}

/**
 * A line is one connection of one member. A frame names the line that it is for, and the server puts
 * the sender's in its place. So nobody can speak as another, and a frame never outlives a reconnection.
 */
export function writeFrame(kind: number, line: number, payload: Uint8Array) {
  const frame = new Uint8Array(HEADER_BYTES + payload.length);
  frame[0] = kind;
  new DataView(frame.buffer).setUint32(1, line);
  frame.set(payload, HEADER_BYTES);
  return frame;
}

export function lineOf(frame: Uint8Array): number {
  return new DataView(frame.buffer, frame.byteOffset).getUint32(1);
}

/** 128 random bits, as a room's code or a member's key. */
export function randomCode(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const whole = (least: number, most = 0xffff_ffff) =>
  z.int().check(z.minimum(least), z.maximum(most));
const text = (longest: number) => z.string().check(z.maxLength(longest));

/** All that every version of a greeting has in common. */
export const AnyHello = z.object({ type: z.literal("hello"), version: whole(0) });

export const Hello = z.strictObject({
  ...AnyHello.shape,
  /** `open` makes the room if there is none, and `return` wants the seat of `key` or nothing. */
  intent: z.enum(["open", "join", "return"]),
  /** The member's secret, by which the room knows them again. */
  key: z.string().check(z.regex(ROOM_CODE)),
  game: z.string().check(z.regex(/^[!-~]{1,128}$/)),
  players: whole(1, MOST_MEMBERS),
  name: text(LONGEST_NAME),
  spectate: z.boolean(),
});
export type Hello = z.output<typeof Hello>;

export const MemberMessage = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("drop"), id: whole(1) }),
  z.strictObject({ type: z.literal("leave") }),
]);
export type MemberMessage = z.output<typeof MemberMessage>;

const IceUrl = z
  .string()
  .check(z.regex(/^(stun|turn)s?:\S+$/, 'expected a URL that starts with "stun:" or "turn:"'));
export const IceServers = z.array(
  z.strictObject({
    urls: z.union([IceUrl, z.array(IceUrl)]),
    username: z.optional(z.string()),
    credential: z.optional(z.string()),
  }),
);

/** `line` is 0 while the member is away. */
const Presence = z.object({
  id: whole(1),
  player: whole(0, MOST_MEMBERS),
  name: text(LONGEST_NAME),
  line: whole(0),
});
export type Presence = z.output<typeof Presence>;

export const ServerMessage = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("welcome"),
    self: Presence,
    peers: z.array(Presence).check(z.maxLength(MOST_MEMBERS)),
    /** Null if the server allows no direct links. */
    iceServers: z.nullable(IceServers),
  }),
  z.object({ type: z.literal("member"), member: Presence }),
  z.object({ type: z.literal("left"), id: whole(1) }),
  z.object({ type: z.literal("beat") }),
  /** The last message: this connection is not to be tried again. */
  z.object({ type: z.literal("refused"), reason: text(1000) }),
]);
export type ServerMessage = z.output<typeof ServerMessage>;
export type Welcome = Extract<ServerMessage, { type: "welcome" }>;

/** Undefined for text that is no such message. */
export function readMessage<Schema extends z.ZodMiniType>(
  schema: Schema,
  json: string,
): z.output<Schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}
