import { type FileError, jsonFileError, MOST_PLAYERS, parseJsonFile } from "tickloom";
import * as z from "zod/mini";

const SCRIPT_VERSION = 1;
const MOST_FINGERS = 10;

const names = z.optional(z.union([z.string(), z.array(z.string())]));
const level = z.number().check(z.minimum(-1), z.maximum(1));

const entry = z
  .strictObject({
    tick: z.optional(z.int().check(z.minimum(1))),
    player: z.optional(z.int().check(z.minimum(1), z.maximum(MOST_PLAYERS))),
    join: z.optional(z.literal(true)),
    leave: z.optional(z.literal(true)),
    press: names,
    release: names,
    tap: names,
    set: z.optional(z.record(z.string(), level)),
    pointer: z.optional(z.strictObject({ x: z.number(), y: z.number() })),
    finger: z.optional(z.int().check(z.minimum(1), z.maximum(MOST_FINGERS))),
    command: z.optional(z.string()),
    with: z.optional(z.record(z.string(), z.unknown())),
  })
  .check(
    z.refine(
      (keys) => Object.keys(keys).some((key) => key !== "tick" && key !== "player"),
      'this entry does nothing. Add "press", "release", "tap", "set", "pointer" or "command".',
    ),
    z.refine(
      (keys) => keys.finger === undefined || keys.pointer !== undefined,
      '"finger" says which finger a "pointer" moves, which is missing.',
    ),
    z.refine((keys) => !(keys.join && keys.leave), 'an entry has "join" or "leave", not both.'),
    z.refine(
      (keys) => keys.with === undefined || keys.command !== undefined,
      '"with" holds the values of a "command", which is missing.',
    ),
  );

const version = z.literal(SCRIPT_VERSION, {
  error: ({ input }) =>
    `this Tickloom reads version ${SCRIPT_VERSION}, not ${JSON.stringify(input)}.${Number(input) > SCRIPT_VERSION ? " Update Tickloom." : ""}`,
});

/** The version comes first, since the keys of a newer format would only be reported as unknown. */
const scriptFile = z.pipe(
  z.looseObject({ version: z.optional(version) }),
  z.strictObject({ version: z.optional(version), inputs: z.array(entry) }),
);

/** What happens at one tick. A name is a control, such as `"KeyD"`, or an action of the scene. */
export type ScriptEntry = z.output<typeof entry>;

/** Input that is written down ahead, to be played to an engine by `headlessIo`. */
export interface InputScript {
  readonly inputs: readonly ScriptEntry[];
  /** Set for a script from a file, so that a name which the scene lacks is reported at its place. */
  errorAt?(path: readonly (string | number)[], message: string): FileError;
}

/** Throws a `FileError`. Names are checked on delivery, since a later scene may bring its own. */
export function parseInputScript(file: string, bytes: Uint8Array): InputScript {
  return {
    inputs: parseJsonFile(file, bytes, scriptFile).inputs,
    errorAt: (path, message) => jsonFileError(file, bytes, path, message),
  };
}
