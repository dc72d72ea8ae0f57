import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { parse } from "jsonc-parser";
import * as t from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { SCENE_FILES } from "../../scenes/scene-files.ts";

const validatorOf = (schema: object) => new Ajv({ strictTypes: false }).compile(schema);

const tree: z.ZodMiniType = z.strictObject({
  get branches() {
    return z.array(tree);
  },
});
const Moves = t.defineTable("moves", z.strictObject({ power: z.int() }));
const plugin = t.definePlugin({
  name: "beasts",
  components: [
    t.defineComponent("Beast", {
      level: t.u8(5, { min: 1, max: 100 }),
      speed: t.f32(),
      mood: t.oneOf(t.defineEnum(["calm", "wild"])),
      coat: t.colour(),
      tame: t.bool(),
      rival: t.entity(),
      moves: t.array(t.row(Moves), 2),
    }),
  ],
  resources: [t.defineResource("Weather", { rain: t.f64(Infinity) })],
  tables: [Moves],
  sceneKeys: [t.defineSceneKey("tree", tree, () => {})],
});
const host = { plugins: { beasts: plugin } };

const sceneWith = (keys: object) => ({ plugins: ["beasts"], entities: [], ...keys });
const beast = (values: object) => ({
  tables: { moves: { bite: { power: 3 } } },
  entities: [{ name: "rex", components: { Beast: values } }],
});

describe("the schema of a catalogue agrees with the loader", async () => {
  const schema = t.sceneSchema((await t.readScene(sceneWith({}), host)).catalogue);
  const validate = validatorOf(schema);
  const verdicts = async (keys: object) => {
    const loads = await t.readScene(sceneWith(keys), host).then(Boolean, () => false);
    return { loads, validates: validate(sceneWith(keys)) };
  };

  test.each([
    beast({ level: 100, speed: -1.5, mood: "wild", coat: "#f80", tame: true, rival: "rex" }),
    beast({ level: { between: [1, 9] }, coat: { between: ["#000", "#fff"] }, rival: null }),
    beast({ mood: { pick: ["calm"] }, moves: ["bite", null], speed: { each: [1] } }),
    { $schema: "./scene.schema.json", version: 1, seed: 7, resources: { Weather: { rain: 2 } } },
    { prefabs: { a: { components: { Disabled: {} } }, b: { extends: "a" } } },
    { input: { go: ["KeyD"], steer: { analog: ["GamepadLeftX"] } } },
    { tree: { branches: [{ branches: [] }] } },
  ])("in accepting %j", async (keys) => {
    expect(await verdicts(keys)).toEqual({ loads: true, validates: true });
  });

  test.each([
    ...[{ level: 101 }, { level: 1.5 }, { speed: 1e39 }, { speed: "1" }, { sped: 1 }].map(beast),
    ...[{ mood: "sad" }, { coat: "red" }, { rival: 1 }, { moves: [null, null, null] }].map(beast),
    ...[{ between: [1] }, { between: [0, 9] }, { pick: [] }].map((level) => beast({ level })),
    beast({ mood: { between: ["calm", "wild"] } }),
    { entities: undefined },
    { entities: [{ count: -1 }] },
    { entities: [{ cont: 1 }] },
    { entities: [{ components: { Baest: {} } }] },
    { prefabs: { a: { components: { Baest: {} } } } },
    { resources: { Wether: {} } },
    { tables: { moves: { bite: { power: "3" } } } },
    { tables: { mooves: {} } },
    { input: { go: ["D"] } },
    { tree: { branches: [{ branches: [1] }] } },
    { version: 2 },
    { sead: 1 },
  ])("in refusing %j", async (keys) => {
    expect(await verdicts(keys)).toEqual({ loads: false, validates: false });
  });

  test("and gives editors each field's default", () => {
    const scene = sceneWith(beast({}));
    new Ajv({ strict: false, useDefaults: true }).validate(schema, scene);
    expect(scene).toMatchObject(beast({ level: 5, mood: "calm", moves: [null, null] }));
  });
});

test("the schema of a host takes a name that two plugins define in either form", async () => {
  const other = t.definePlugin({
    name: "other",
    components: [t.defineComponent("Beast", { horns: t.u8() })],
  });
  const validate = validatorOf(await t.readSceneSchema({ plugins: { beasts: plugin, other } }));
  const verdicts = [{ horns: 2 }, { level: 2 }, { wings: 2 }].map((it) => validate(beast(it)));
  expect(verdicts).toEqual([true, true, false]);
});

describe("the schema of the built-in plugins", async () => {
  const validate = validatorOf(await t.readSceneSchema(nodeHost));
  const errorsIn = (file: string) =>
    validate(parse(readFileSync(file, "utf8"))) ? [] : validate.errors;

  test.each(SCENE_FILES.filter((file) => file.endsWith(".json")))("accepts %s", (file) => {
    expect(errorsIn(file)).toEqual([]);
  });

  test("lets a scene's own plugin reuse a game's names, but not those of graphics", () => {
    const holds = (plugins: string[], components: object) =>
      validate({ plugins, entities: [{ components }] });
    expect(holds(["./mine.ts"], { Ball: { spin: 1 } })).toBe(true);
    expect(holds(["football"], { Ball: { spin: 1 } })).toBe(false);
    expect(holds(["./mine.ts"], { Circle: { spin: 1 } })).toBe(false);
  });

  test.each([
    "future-version",
    "huge-count",
    "misspelt-component",
    "negative-radius",
    "text-for-number",
    "too-large-for-field",
    "unknown-field",
    "unknown-plugin",
  ])("refuses %s", (name) => {
    expect(errorsIn(`tests/cases/invalid/${name}.scene.json`)).not.toEqual([]);
  });

  test("allows unknown names where a user's own plugin may define them", () => {
    const entities = [{ components: { Mine: {} } }];
    expect(validate({ plugins: ["./mine.ts"], entities })).toBe(true);
    expect(validate({ plugins: ["ballistics"], entities })).toBe(false);
  });
});
