import {
  defineComponent,
  definePlugin,
  defineResource,
  defineTable,
  Engine,
  f32,
  readScene,
  u8,
  z,
} from "tickloom";
import { describe, expect, test } from "vitest";
import { runsOf } from "../../../../apps/cli/seeds/job.ts";
import { describeProgress } from "../../../../apps/cli/seeds/progress-bar.ts";
import { parseAddress } from "../../../../apps/cli/seeds/queue/address.ts";
import { parseSeeds } from "../../../../apps/cli/seeds/seed-list.ts";
import { addVariation, asTyped, variantAt } from "../../../../apps/cli/seeds/variations.ts";
import { checkVariations, readVaried } from "../../../../apps/cli/seeds/varied-scene.ts";

const parse = (...options: string[]) =>
  options.reduce((all, typed) => addVariation(typed, all), []);

describe("--vary", () => {
  test.each([
    ["-5, +.5,1e3,10_000,-0", [-5, 0.5, 1000, 10_000, 0]],
    ['fast,#ff0000,./a.json,"5","a,b",""', ["fast", "#ff0000", "./a.json", "5", "a,b", ""]],
    ['true,null,"true",[1,2],{"between":[1,2]}', [true, null, "true", [1, 2], { between: [1, 2] }]],
  ])("reads %s, and writes each value so that it reads the same", (typed, values) => {
    expect(parse(`a=${typed}`)).toEqual([{ path: "a", values }]);
    expect(parse(`a=${values.map(asTyped)}`)[0].values).toEqual(values);
  });

  test.each([
    [["a"], "Give a path and values"],
    [["a=1,,2"], "missing"],
    [["a=1,1.0"], "twice"],
    [["a=1,000"], "Commas separate"],
    [["a={between:[1,2]}"], "not JSON"],
    [[`a=${"[".repeat(99)}`], "too deeply"],
    [["a=1", "a=2"], "varied already"],
    [[..."abcde"].map((path) => `${path}=1,2,3,4,5,6,7`), "limit of 10,000"],
  ])("refuses %j", (options, message) => {
    expect(() => parse(...options)).toThrow(message);
  });

  test("crosses the values and the seeds, from any place on", () => {
    const sweep = { job: { vary: parse("a=1,2", "b=x,y") }, seeds: parseSeeds("7..8,3") };
    const named = (skipped: number) =>
      [...runsOf(sweep, skipped)].map(({ variant, seed }) =>
        [...Object.values(variantAt(sweep.job.vary, variant)), seed].join(""),
      );
    const all = "1x7 1x8 1x3 1y7 1y8 1y3 2x7 2x8 2x3 2y7 2y8 2y3".split(" ");
    for (let skipped = 0; skipped <= 12; skipped++)
      expect(named(skipped)).toEqual(all.slice(skipped));
  });
});

describe("a varied scene", () => {
  const Wind = defineResource("Wind", { x: f32(), y: f32() });
  const Health = defineComponent("Health", { now: u8(), most: u8() });
  const Shield = defineComponent("Shield", { size: f32() });
  const Weapons = defineTable(
    "weapons",
    z.object({ damage: z.int(), range: z._default(z.int(), 1) }),
  );
  const game = definePlugin({
    name: "game",
    resources: [Wind],
    components: [Health, Shield],
    tables: [Weapons],
  });
  const data = {
    plugins: ["game"],
    resources: { Wind: { x: 1 } },
    tables: { weapons: { bow: { damage: 3 } } },
    prefabs: { unit: { components: { Health: { now: 5, most: 6 } } }, orc: { extends: "unit" } },
    entities: [
      { name: "boss", prefab: "orc" },
      { name: "boss.2", prefab: "unit" },
    ],
  };
  const host = { plugins: { game }, readFile: async () => Buffer.from(JSON.stringify(data)) };

  test("has the values, and keeps all the others", async () => {
    const scene = await readVaried("a.scene.json", host, {
      "resources.Wind.y": 2,
      "prefabs.orc.components.Health.most": 9,
      "named.boss.2.Health.now": 1,
      "tables.weapons.bow.range": 7,
    });
    const { world } = new Engine(scene);
    expect(world.read(Wind)).toEqual({ x: 1, y: 2 });
    expect(world.read(world.named("boss"), Health)).toEqual({ now: 5, most: 9 });
    expect(world.read(world.named("boss.2"), Health)).toEqual({ now: 1, most: 6 });
    expect(world.table(Weapons).get("bow")).toEqual({ damage: 3, range: 7 });
  });

  test.each([
    ["resource.Wind.x=1", 'Did you mean "resources"?'],
    ["resources.Wnd.x=1", '--vary resources.Wnd.x: unknown resource "Wnd". Did you mean "Wind"?'],
    ["resources.Wind=1", 'as with ".x"'],
    ["resources.Wind.x.y=1", 'must end at the field "x"'],
    ["resources.__proto__.x=1", "unknown resource"],
    ["named.bos.Health.now=1", 'Did you mean "boss"?'],
    ["named.boss.Shield.size=1", 'component of "boss", "Shield". Use "Health".'],
    ["prefabs.ork.Health.now=1", 'Did you mean "orc"?'],
    ["prefabs.orc.Health.mots=1", 'Did you mean "most"?'],
    ["tables.weapons.bow.damag=1", 'Did you mean "damage"?'],
    ["tables.weapons.bow.damage=1.5", "expected a whole number"],
    ["resources.Wind.x=1,strong", /cannot take --vary resources.Wind.x=strong\n.*"strong"/],
    ["named.boss.Health.now=1,256", "255"],
    ["prefabs.orc.Health.now=1 prefabs.orc.components.Health.now=2", "the same field"],
  ])("refuses %s", async (typed, message) => {
    const scene = await readScene("a.scene.json", host);
    await expect(checkVariations(scene, parse(...typed.split(" ")))).rejects.toThrow(message);
  });
});

test("the bar shows the share that is done, and the time that is left", () => {
  expect(describeProgress({ done: 2500, total: 10_000 }, 25)).toBe(
    "█████░░░░░░░░░░░░░░░ 2,500 of 10,000 runs, 5 min left",
  );
});

describe("a queue's address", () => {
  test.each([
    ["redis://a.invalid", "redis://a.invalid:6379", { host: "a.invalid", port: 6379, db: 0 }],
    [
      "redis://me:p%40@[::1]:7/2",
      "redis://[::1]:7/2",
      { host: "::1", username: "me", password: "p@" },
    ],
    ["redis://word@a.invalid:7/", "redis://a.invalid:7", { username: undefined, password: "word" }],
    [
      "rediss://:a@b@a.invalid:7",
      "rediss://a.invalid:7",
      { password: "a@b", tls: { servername: "a.invalid" } },
    ],
  ])("%s is shown as %s", (typed, shown, options) => {
    expect(parseAddress(typed)).toMatchObject({ shown, options });
  });

  test.each([
    "",
    "redis://",
    "redis:///0",
    "a:7",
    "http://a",
    "redis://u:1#x@a",
    "redis://u:1/x@a",
    "redis://:%@a",
  ])("%j is none", (typed) => expect(parseAddress(typed)).toBeUndefined());
});
