import * as T from "tickloom";
import { expect, test } from "vitest";

const HOOKS = [
  "Init",
  "Start",
  "EarlyUpdate",
  "Update",
  "LateUpdate",
  "Enabled",
  "Disabled",
  "Deinit",
];

/** What to do inside a hook, by such keys as `"1 a.Update"`: at tick 1, in entity a's `onUpdate`. */
type Script = Record<string, (engine: T.Engine, named: (name: string) => number) => unknown>;

/** One line for the load and one for each tick. The behaviour `Second` logs with a prime. */
async function trace(entities: object[], script: Script, ticks: number, hooks = HOOKS) {
  const lines: string[][] = [];
  const behaviour = (name: string, mark: string) => {
    const entries = HOOKS.map((hook) => [
      `on${hook}`,
      (engine: T.Engine, id: number) => {
        const call = `${engine.get(id, T.Name).value}${mark}.${hook}`;
        lines[engine.tick] ??= [];
        if (hooks.includes(hook)) lines[engine.tick].push(call);
        script[`${engine.tick} ${call}`]?.(engine, (wanted) => engine.find(wanted));
      },
    ]);
    return T.defineBehaviour(name, Object.fromEntries(entries));
  };
  const components = [behaviour("First", ""), behaviour("Second", "'")];
  plugin = T.definePlugin({ name: "test", components });
  const prefabs = {
    thing: { components: { First: {} } },
    off: { extends: "thing", components: { Disabled: {} } },
  };
  const engine = await T.createEngine({ plugins: [plugin], prefabs, entities });
  await engine.advance(ticks);
  return Array.from({ length: engine.tick + 1 }, (_, tick) => (lines[tick] ?? []).join(" "));
}

let plugin: T.Plugin;
const sceneOf = (name: string) => ({
  plugins: [plugin],
  entities: [{ name, components: { First: {} } }],
});
const named = (name: string) => T.Name({ value: name });
const a = { name: "a", prefab: "thing" };
const b = { name: "b", prefab: "thing" };
const off = { ...b, enabled: false };
const FEW = HOOKS.filter((hook) => !/Early|Late/.test(hook));

const CASES: [
  rule: string,
  entities: object[],
  script: Script,
  lines: string[],
  hooks?: string[],
][] = [
  [
    "a scene gets every onInit, then every onStart, and each update hook is a full pass",
    [{ ...a, components: { Second: {} } }, b],
    {},
    [
      "a.Init b.Init a'.Init a.Start b.Start a'.Start",
      "a.EarlyUpdate b.EarlyUpdate a'.EarlyUpdate a.Update b.Update a'.Update a.LateUpdate b.LateUpdate a'.LateUpdate",
    ],
    HOOKS,
  ],
  [
    "a disabled object gets onInit and onDeinit and nothing between",
    [a, off],
    { "1 a.Update": (engine) => engine.stop() },
    ["a.Init b.Init a.Start", "a.EarlyUpdate a.Update a.LateUpdate a.Deinit b.Deinit"],
    HOOKS,
  ],
  [
    "enable acts at the next start, disable at this end, and onStart runs only once",
    [a, off],
    {
      "1 a.Update": (engine, id) => engine.enable(id("b")),
      "2 a.Update": (engine, id) => engine.disable(id("b")),
      "3 a.Update": (engine, id) => engine.enable(id("b")),
    },
    [
      "a.Init b.Init a.Start",
      "a.Update",
      "b.Enabled b.Start a.Update b.Update b.Disabled",
      "a.Update",
      "b.Enabled a.Update b.Update",
    ],
  ],
  [
    "repeating the present state calls nothing",
    [a, off],
    { "1 a.Update": (engine, id) => [engine.enable(id("a")), engine.disable(id("b"))] },
    ["a.Init b.Init a.Start", "a.Update", "a.Update"],
  ],
  [
    "of opposite calls the last wins: back to the present state",
    [a, off],
    {
      "1 a.Update": (engine, id) => {
        engine.disable(id("a"));
        engine.enable(id("a"));
        engine.enable(id("b"));
        engine.disable(id("b"));
      },
    },
    ["a.Init b.Init a.Start", "a.Update", "a.Update"],
  ],
  [
    "of opposite calls the last wins: to the other state",
    [a, off],
    {
      "1 a.Update": (engine, id) => {
        engine.enable(id("a"));
        engine.disable(id("a"));
        engine.disable(id("b"));
        engine.enable(id("b"));
      },
    },
    ["a.Init b.Init a.Start", "a.Update a.Disabled", "b.Enabled b.Start b.Update"],
  ],
  [
    "a batch of creations joins at the next start: every onInit, then every onStart",
    [a],
    {
      "1 a.EarlyUpdate": (engine) => ["c", "d"].map((name) => engine.create("thing", named(name))),
    },
    ["a.Init a.Start", "a.Update", "c.Init d.Init c.Start d.Start a.Update c.Update d.Update"],
  ],
  [
    "an object created disabled, or disabled before it joins, gets only onInit",
    [a],
    {
      "1 a.Update": (engine) => {
        engine.create("off", named("c"));
        engine.disable(engine.create("thing", named("d")));
      },
    },
    ["a.Init a.Start", "a.Update", "c.Init d.Init a.Update"],
  ],
  [
    "what an onInit spawns belongs to the next batch",
    [a],
    { "0 a.Init": (engine) => engine.world.spawn("thing", named("c")) },
    ["a.Init a.Start", "c.Init c.Start a.Update c.Update"],
  ],
  [
    "an object destroyed before it joins gets no hook",
    [a],
    { "1 a.Update": (engine) => engine.destroy(engine.create("thing", named("c"))) },
    ["a.Init a.Start", "a.Update", "a.Update"],
  ],
  [
    "destroy lets the object finish the tick, however often it is called",
    [a, b],
    { "1 a.EarlyUpdate": (engine, id) => [engine.destroy(id("b")), engine.destroy(id("b"))] },
    ["a.Init b.Init a.Start b.Start", "a.Update b.Update b.Deinit", "a.Update"],
  ],
  [
    "a disabled object can be destroyed",
    [a, off],
    { "1 a.Update": (engine, id) => engine.destroy(id("b")) },
    ["a.Init b.Init a.Start", "a.Update b.Deinit", "a.Update"],
  ],
  [
    "disables come before destroys, and a destroy from onDeinit is of this tick",
    [a, b],
    {
      "1 a.Update": (engine, id) => [engine.destroy(id("b")), engine.disable(id("b"))],
      "1 b.Deinit": (engine, id) => engine.destroy(id("a")),
    },
    ["a.Init b.Init a.Start b.Start", "a.Update b.Update b.Disabled b.Deinit a.Deinit", ""],
  ],
  [
    "despawn calls onDeinit at once, and only once beside a destroy",
    [a, b],
    { "1 a.Update": (engine, id) => [engine.destroy(id("b")), engine.world.despawn(id("b"))] },
    ["a.Init b.Init a.Start b.Start", "a.Update b.Deinit", "a.Update"],
  ],
  [
    "removing a behaviour calls its onDeinit alone",
    [{ ...a, components: { Second: {} } }],
    { "1 a.Update": (engine, id) => engine.world.remove(id("a"), plugin.components[1]) },
    ["a.Init a'.Init a.Start a'.Start", "a.Update a'.Deinit", "a.Update"],
  ],
  [
    "a scene loads at the tick's end, and the last call wins",
    [a, b],
    {
      "1 a.Update": (engine, id) => [engine.loadScene(sceneOf("lost")), engine.destroy(id("b"))],
      "1 b.Update": (engine) => engine.loadScene(sceneOf("next")),
    },
    [
      "a.Init b.Init a.Start b.Start",
      "a.Update b.Update b.Deinit a.Deinit next.Init next.Start",
      "next.Update",
    ],
  ],
  [
    "stop lets the tick finish, and beats a later scene load",
    [a, b],
    {
      "1 a.Update": (engine) => engine.stop(),
      "1 b.Update": (engine) => engine.loadScene(sceneOf("lost")),
    },
    ["a.Init b.Init a.Start b.Start", "a.Update b.Update a.Deinit b.Deinit"],
  ],
];

test.each(CASES)("%s", async (_rule, entities, script, lines, hooks = FEW) => {
  expect(await trace(entities, script, lines.length - 1, hooks)).toEqual(lines);
});
