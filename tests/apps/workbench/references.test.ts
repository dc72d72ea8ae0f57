import {
  bool,
  colour,
  defineComponent,
  defineEvent,
  definePlugin,
  entity,
  f32,
  oneOf,
  readScene,
  sceneSchema,
  text,
} from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { suggestAt } from "../../../apps/workbench/editor/suggestions.ts";

const Lamp = defineComponent("Lamp", { heat: f32(), glow: colour(), isLit: bool() });
const Label = defineComponent("Label", { words: text() });
const Hit = defineEvent("Hit", {
  victim: entity(),
  by: entity(),
  damage: f32(),
  kind: oneOf({ cut: 0, burn: 1 }),
});
const rules = definePlugin({ name: "rules", components: [Lamp, Label], events: [Hit] });

const scene = await readScene(
  {
    plugins: [
      rules,
      "tweens",
      "particles",
      "trails",
      "effects",
      "shake",
      "layers",
      "shaders",
      "post-processing",
    ],
    tables: {
      Images: { art: { file: "art.png" } },
      Frames: { leaf: { image: "art", x: 0, y: 0, width: 1, height: 1 } },
      Clips: { fall: { frames: ["leaf"] } },
      Shaders: { melt: { file: "melt.frag", source: "" } },
    },
    tweens: { bob: {} },
    particles: { smoke: { rate: 1 } },
    trails: { comet: {} },
    entities: [{ name: "hero" }],
  },
  nodeHost,
);
const vocabulary = { schema: sceneSchema(scene.catalogue), scene, plugins: [] };

/** The cursor is at the "|", and the brackets are left open. */
const suggest = (marked: string) =>
  suggestAt(`{ ${marked.replace("|", "")}`, marked.indexOf("|") + 2, vocabulary).options;
const words = (marked: string) => suggest(marked).map(({ text }) => JSON.parse(text));
const ENTITY = '"entities": [{ "components": {';

test("a tween offers the components and resources that it can move", () => {
  const names = words('"tweens": { "a": { "to": { "Scale": {}, "|"');
  expect(names).toEqual(expect.arrayContaining(["Position", "Lamp", "Camera"]));
  for (const name of ["Scale", "Label", "TweenHandles"]) expect(names).not.toContain(name);
  expect(suggest('"tweens": { "a": { "from": { "Lamp": { |')).toEqual([
    { text: '"heat"', value: "", detail: "number" },
    { text: '"glow"', value: '""', detail: "string" },
  ]);
});

test.each([
  ['"tweens": { "a": { "steps": [{}, { "by": { "Lamp": { |', ["heat"]],
  ['"tables": { "tweens": { "a": { "to": { "Position": { |', ["x", "y"]],
  ['"tweens": { "a": { "to": { "constructor": { |', []],
  ['"effects": { "a": { "on": { "event": "Hit", "at": "|"', ["victim", "by"]],
  ['"effects": { "on": { "on": ["Miss", { "at": "|", "event": "Hit" }]', ["victim", "by"]],
  ['"shakes": { "a": { "on": { "entity": "|"', ["hero"]],
  ['"shakes": { "a": { "on": { "event": "Hit", "when": { |', ["victim", "by", "damage", "kind"]],
  ['"shakes": { "a": { "on": { "event": "Hit", "when": { "kind": ["|"', ["cut", "burn"]],
  ['"shakes": { "a": { "on": { "event": "Miss", "when": { |', []],
  ['"sounds": { "Hit": [{ "when": { "kind": "|"', ["cut", "burn"]],
  ['"sounds": { "Hit": { "transposeBy": "|"', ["damage"]],
  ['"particles": { "a": { "frames": "|"', ["leaf"]],
  ['"particles": { "a": { "frames": { "pick": ["|"', ["leaf"]],
  ['"particles": { "a": { "clip": "|"', ["fall"]],
  ['"postProcessing": [{ "ColourGrade": { "lookup": "|"', ["art", null]],
  [`${ENTITY} "Tween": { "play": ["|"`, ["bob", null]],
  [`${ENTITY} "Emitter": { "effect": "|"`, ["smoke", null]],
  [`${ENTITY} "Trail": { "effect": "|"`, ["comet", null]],
  [`${ENTITY} "Shader": { "name": "|"`, ["melt", null]],
  [`${ENTITY} "Sprite": { "frame": { "pick": ["|"`, ["leaf", null]],
])("%s offers %j", (marked, names) => {
  expect(words(marked)).toEqual(names);
});

test.each([
  ['"tweens": { "a": { "emit": "|"', "Hit"],
  ['"particles": { "a": { "on": "|"', "Hit"],
  ['"effects": { "a": { "on": ["|"', "Hit"],
  ['"shakes": { "a": { "on": [{ "event": "|"', "Hit"],
  ['"sounds": { "|"', "Hit"],
  ['"layers": { "0": { "sortBy": "|"', "Lamp.heat"],
  ['"postProcessing": [{ "while": "|"', "Camera.zoom"],
])("%s offers %s among others", (marked, name) => {
  expect(words(marked)).toContain(name);
});
