import {
  array,
  defineEnum,
  defineEvent,
  definePlugin,
  defineResource,
  defineTable,
  entity,
  hashWorld,
  oneOf,
  readScene,
  row,
  u8,
} from "tickloom";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { cueMatches } from "../../../systems/cues/conditions.ts";
import { playingMusic } from "../../../systems/sound/music.ts";
import { parseNotes } from "../../../systems/sound/notes.ts";
import { SoundCues } from "../../../systems/sound/tables.ts";
import { hostWith, play } from "../../support/play.ts";

const Side = defineEnum(["west", "east"]);
const Moves = defineTable("moves", z.object({}));
const Scored = defineEvent("Scored", {
  side: oneOf(Side),
  points: u8(),
  by: entity(),
  move: row(Moves),
  path: array(u8(), 2),
});
const Match = defineResource("Match", { phase: oneOf(defineEnum(["title", "playing", "over"])) });
const game = definePlugin({ name: "game", events: [Scored], resources: [Match], tables: [Moves] });

const BYTES = new Uint8Array([1]);
const SCENE = "levels/a.scene.json";

function hostFor(keys: object, files: object = {}) {
  const scene = { plugins: ["game"], tables: { moves: { kick: {} } }, entities: [], ...keys };
  const host = hostWith({ [SCENE]: JSON.stringify(scene, null, 1), ...files });
  return { ...host, plugins: { game } };
}

const load = (keys: object, files?: object) => play(SCENE, { host: hostFor(keys, files) });
const cuesOf = async (keys: object, files?: object) =>
  (await load(keys, files)).world.table(SoundCues).get("Scored");

test("notes count semitones from A4, with rests, lengths and bar lines", () => {
  expect(parseNotes(" A4 C5:2 | -:.5\r\nBb3, F#4 ")).toEqual([
    { semitones: 0, length: 1 },
    { semitones: 3, length: 2 },
    { semitones: null, length: 0.5 },
    { semitones: -11, length: 1 },
    { semitones: -3, length: 1 },
  ]);
});

test("a tone takes defaults for what it leaves out", async () => {
  expect(await cuesOf({ sounds: { Scored: { pitch: 200 } } })).toEqual([
    {
      source: { wave: "square", pitch: 200, duration: 0.1, slide: 0, noise: 0 },
      volume: 1,
      when: {},
    },
  ]);
});

test("a path is relative to the file that it is written in", async () => {
  const cues = await cuesOf(
    { include: ["../shared/sounds.json"] },
    { "shared/sounds.json": { sounds: { Scored: "goal.ogg" } }, "shared/goal.ogg": BYTES },
  );
  expect(cues[0].source).toBe("../shared/goal.ogg");
});

test("a scene's own entry replaces an included one", async () => {
  const included = { "levels/base.json": { sounds: { Scored: { pitch: 200 } } } };
  expect(await cuesOf({ include: ["base.json"], sounds: { Scored: [] } }, included)).toEqual([]);
});

test("a cue plays only if every field has one of its values", async () => {
  const when = { side: "east", points: [2, 3], move: "kick" };
  const [cue] = await cuesOf({ sounds: { Scored: { pitch: 200, when } } });
  expect(cueMatches(cue, { side: "east", points: 3, move: "kick" })).toBe(true);
  expect(cueMatches(cue, { side: "east", points: 1, move: "kick" })).toBe(false);
  expect(cueMatches(cue, { side: "west", points: 3, move: "kick" })).toBe(false);
});

test("layers of music follow the resources that they name", async () => {
  const engine = await load({
    music: [{ notes: "C3" }, { notes: "G5", volume: 0.5, when: { "Match.phase": "playing" } }],
  });
  const volumes = () => playingMusic(engine.world).map(({ volume }) => volume);
  expect(volumes()).toEqual([1]);
  engine.edit((world) => {
    world.resource(Match).phase = "playing";
  });
  expect(volumes()).toEqual([1, 0.5]);
});

test("a variant of a scene keeps its sounds", async () => {
  const { world } = await load({ sounds: { Scored: "a.ogg" } }, { "levels/a.ogg": BYTES });
  const variant = await play((await world.scene.with({})).data as never, { host: hostFor({}) });
  expect(variant.world.table(SoundCues).get("Scored")[0].source).toBe("./a.ogg");
  expect(hashWorld(variant.world)).toBe(hashWorld(world));
});

test.each([
  [{ Scord: "a.ogg" }, 'sounds.Scord: unknown event "Scord". Did you mean "Scored"?'],
  [{ Scored: "gone.ogg" }, 'Scored: cannot read the sound "levels/gone.ogg": no such file'],
  [{ Scored: ["a.ogg", "empty.ogg"] }, /Scored\[1\]: .*empty.ogg": the file is empty/],
  [{ Scored: { file: ["a.ogg", "a.mp3"] } }, 'file[1]: cannot read the sound "levels/a.mp3"'],
  [{ Scored: { file: [] } }, "Scored.file: "],
  [{ Scored: { file: "a.ogg", slide: 1 } }, 'slide: "slide" is for tones'],
  [{ Scored: { volume: 1 } }, 'a sound needs a "file"'],
  [{ Scored: { wave: "sqare" } }, 'Did you mean "square"?'],
  [{ Scored: { pich: 200 } }, 'Did you mean "pitch"?'],
  [{ Scored: { pitch: 200, notes: "C4" } }, "not both"],
  [{ Scored: { notes: "C4 H4" } }, 'notes: note 2, "H4", cannot be read'],
  [{ Scored: { notes: "C4:0" } }, 'note 1, "C4:0", cannot be read'],
  [{ Scored: { notes: " " } }, "at least one note"],
  [{ Scored: { notes: "C4:4000" } }, "last 400 seconds, and the limit is 300"],
  [{ Scored: { pitch: 200, volume: 50 } }, "volume: expected at most 4, not 50"],
  [{ Scored: { pitch: 200, when: { sid: "west" } } }, 'Did you mean "side"?'],
  [{ Scored: { pitch: 200, when: { side: ["west", "est"] } } }, 'unknown choice "est"'],
  [{ Scored: { pitch: 200, when: { side: [] } } }, "would never play"],
  [{ Scored: { pitch: 200, when: { move: "punch" } } }, '"moves" has no row "punch"'],
  [{ Scored: { pitch: 200, when: { by: "hero" } } }, "an entity or an array cannot"],
  [{ Scored: { pitch: 200, transposeBy: "side" } }, 'number field "side". Use "points".'],
])("sounds %j are refused", async (sounds, message) => {
  const files = { "levels/a.ogg": BYTES, "levels/empty.ogg": new Uint8Array() };
  await expect(readScene(SCENE, hostFor({ sounds }, files))).rejects.toThrow(message);
});

test("every problem is reported at once, at its line", async () => {
  const keys = { sounds: { Scored: "gone.ogg" }, music: { notes: "C4", when: { phase: "over" } } };
  const error = await readScene(SCENE, hostFor(keys)).catch((thrown) => thrown);
  expect(error.message.split("\n")).toEqual([
    expect.stringMatching(/^levels\/a.scene.json:12:13: sounds.Scored: cannot read/),
    expect.stringMatching(/^levels\/a.scene.json:17:4: music.when.phase: .*"Match.phase"/),
  ]);
});
