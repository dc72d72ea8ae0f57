import * as z from "zod/mini";
import { ARRAY_TYPES, type NumberType } from "../../ecs/fields.ts";
import { ID_LIMIT, SERIAL_LIMIT } from "../../ecs/references.ts";
import { MOST_PLAYERS } from "../../runtime/input/players.ts";
import { DEEPEST_VALUE, type Json, nestsWithin } from "../../runtime/json.ts";
import { isObject } from "../../scene/problems.ts";
import { zodMessages } from "../../text/zod-messages.ts";

const whole = (most = Number.MAX_SAFE_INTEGER) => z.int().check(z.minimum(0), z.maximum(most));

/** It came from `JSON.parse`, so only its depth is in doubt. */
const json = z.custom<Json>(
  (value) => value !== undefined && nestsWithin(value, DEEPEST_VALUE),
  `data nests deeper than the limit of ${DEEPEST_VALUE}.`,
);

/** Like `z.record`, which would drop a key named `__proto__`. */
function record<Value>(value: z.ZodMiniType<Value>) {
  return z.custom<Readonly<Record<string, Value>>>().check((context) => {
    const { value: input, issues } = context;
    if (!isObject(input)) {
      issues.push({ code: "invalid_type", expected: "object", input });
      return;
    }
    for (const [key, part] of Object.entries(input)) {
      const [issue] = value.safeParse(part, zodMessages).error?.issues ?? [];
      if (!issue) continue;
      issues.push({ code: "custom", input, message: issue.message, path: [key, ...issue.path] });
    }
  });
}

const jsonObject = record(z.optional(json));

/** Only its lowest 32 bits count. An infinite one, which JSON turns into null, counts as 0. */
const seed = z.optional(
  z.pipe(
    z.nullable(z.number()),
    z.transform((given) => given ?? 0),
  ),
);

/** A flattened scene. It has no other keys, so opening it reads no file. */
export const storedScene = z.object({
  path: z.string(),
  fragment: z.optional(z.string()),
  /** Of the plugins that have migrations, by name. */
  versions: z.optional(record(whole().check(z.minimum(1)))),
  data: z.object({
    version: z.int(),
    name: z.optional(z.string()),
    seed: z.optional(z.number()),
    tickRate: z.optional(z.number()),
    capacity: z.optional(z.number()),
    players: z.optional(z.number()),
    plugins: z.array(z.string()),
    resources: jsonObject,
    tables: jsonObject,
    prefabs: jsonObject,
    entities: z.array(json),
  }),
});

const storedField = z.object({
  key: z.string(),
  kind: z.string(),
  type: z.enum(Object.keys(ARRAY_TYPES) as NumberType[]),
  width: whole(ID_LIMIT).check(z.minimum(1)),
  /** By code, for an enum or a row. */
  names: z.optional(z.array(z.nullable(z.string()))),
  /** For a list field, whose `kind` and `type` are its elements', and `width` its greatest length. */
  isList: z.optional(z.boolean()),
});

/** In the binary data, each store has its members' bitset words and then its members' values. */
const storedStore = z.object({
  name: z.string(),
  kind: z.enum(["component", "resource"]),
  firstWord: whole(ID_LIMIT / 32),
  endWord: whole(ID_LIMIT / 32),
  fields: z.array(storedField),
});

/** How some lists or events were defined. Files from Tickloom 0.1.0 do not say. */
const definitions = z.optional(
  z.array(z.object({ name: z.string(), fields: z.array(storedField) })),
);

/** What the core parts save. Version 1 fixed this list: any other state is a `storedStatePart`. */
const coreParts = z.object({
  tick: whole(),
  random: z.array(z.int()).check(z.length(4)),
  storage: z.array(z.tuple([z.string(), json])),
  controls: z.array(z.tuple([z.string(), z.number()])),
  timers: z.object({
    lastHandle: whole(),
    pending: z.array(
      z.object({
        handle: whole(),
        due: z.number().check(z.minimum(0)),
        event: z.string(),
        values: jsonObject,
      }),
    ),
  }),
  lists: z.optional(record(record(z.array(z.union([z.number(), z.string()]))))),
  waiting: z.boolean(),
  ending: z.nullable(z.object({ outcome: json })),
});

/** A plugin's part. Its typed arrays follow the columns in the binary data. */
const storedStatePart = z.object({
  name: z.string(),
  version: whole().check(z.minimum(1)),
  fields: z.array(storedField),
  data: json,
});

export const storedWorld = z.object({
  scene: storedScene,
  seed,
  globals: coreParts,
  listFields: definitions,
  eventFields: definitions,
  lastSerial: whole(SERIAL_LIMIT),
  strings: z.array(z.string()),
  parts: z.array(storedStore),
  stateParts: z.optional(z.array(storedStatePart)),
});

const player = whole(MOST_PLAYERS).check(z.minimum(1));

const tickInput = z.object({
  controls: z.optional(record(z.number())),
  commands: z.optional(
    z.array(z.object({ name: z.string(), values: jsonObject, player: z.optional(player) })),
  ),
});

export const storedRecording = z.object({
  fingerprint: z.string(),
  /** The load of a scene or, if the run was edited or restored, a whole state. */
  start: z.union([
    z.object({ load: storedScene, seed, storage: jsonObject }),
    z.object({ state: storedWorld }),
  ]),
  /** The other scene files that the run had read. */
  scenes: z.array(storedScene),
  /** Each with the number of ticks since the one before, or since the start. */
  inputs: z.array(z.tuple([whole().check(z.minimum(1)), tickInput])),
  /** In order of tick; the last is the end. */
  checkpoints: z.array(z.tuple([whole(), z.string()])).check(z.minLength(1)),
  /** The tick after the end threw an error, which a replay runs into again. */
  fails: z.boolean(),
  /** So many bytes end the binary data: a save of the last tick, as the machine that played had it. */
  endState: z.optional(whole()),
});

export type StoredScene = z.infer<typeof storedScene>;
export type StoredField = z.infer<typeof storedField>;
export type StoredStore = z.infer<typeof storedStore>;
export type StoredStatePart = z.infer<typeof storedStatePart>;
export type StoredWorld = z.infer<typeof storedWorld>;
export type StoredRecording = z.infer<typeof storedRecording>;
