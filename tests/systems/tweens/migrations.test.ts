import * as T from "tickloom";
import { Layers } from "tickloom/components/layers";
import { Tween } from "tickloom/components/tweens";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";

const OLD = {
  components: [
    T.defineComponent("Gate", { lift: T.f32(), paint: T.colour("#000") }),
    T.defineComponent("Crane", { lift: T.f32() }),
  ],
  events: [T.defineEvent("Opened", {})],
};
const hostOf = (parts: object) => ({
  ...nodeHost,
  plugins: { ...nodeHost.plugins, game: T.definePlugin({ name: "game", ...parts }) },
});

/** Saves half way through a tween of ten ticks, and opens that after a migration. */
async function reopen(open: object, parts: object, migrate: (save: T.SaveEditor) => void) {
  const scene = {
    plugins: ["game", "tweens", "layers"],
    tickRate: 10,
    tweens: { open: { seconds: 1, ...open } },
    layers: { 0: { sortBy: "Gate.lift" }, 1: { sortBy: "Crane.lift" }, 2: { sortBy: "y" } },
    entities: [{ components: { Gate: {}, Crane: {}, Tween: { play: ["open"] } } }],
  };
  const before = await T.createEngine(scene, { host: hostOf(OLD) });
  before.step(5);
  const host = hostOf({ ...OLD, ...parts, migrations: [{ version: 2, migrate }] });
  const { engine, unplaced } = await T.openGame(T.saveGame(before), { host });
  expect(unplaced).toEqual([]);
  const layers = engine.world.table(Layers);
  return { engine, sorts: layers.names.map((name) => layers.get(name).sortBy) };
}

test("renames reach a tween in flight, the scene's tweens and its sorted layers", async () => {
  const Door = T.defineComponent("Door", { height: T.f32(), paint: T.colour() });
  const [Crane, Raised] = [OLD.components[1], T.defineEvent("Raised", {})];
  let heard = 0;
  const watchers = [T.watch(Raised, () => void heard++)];
  const { engine, sorts } = await reopen(
    { by: { Gate: { lift: 10 } }, to: { Crane: { lift: 4 } }, emit: "Opened" },
    { components: [Door, Crane], events: [Raised], watchers },
    (save) => {
      save.renameField("Gate", "lift", "height");
      save.rename("Gate", "Door");
      save.rename("Opened", "Raised");
    },
  );
  const now = () => [engine.world.read(1, Door).height, engine.world.read(1, Crane).lift, heard];
  engine.step(5);
  expect(now()).toEqual([10, 4, 1]);
  engine.edit((world) => world.set(1, Tween, { play: ["open"] }));
  engine.step(10);
  expect(now()).toEqual([20, 4, 2]);
  expect(sorts).toEqual(["Door.height", "Crane.lift", "y"]);
});

test("a converted field's tweens end on converted values", async () => {
  const [Gate, Crane] = OLD.components;
  const open = { to: { Gate: { lift: 100, paint: "#f00" } }, by: { Crane: { lift: 10 } } };
  const { engine } = await reopen(open, {}, (save) => {
    save.convertField("Gate", "lift", (percent: number) => percent / 100);
    save.convertField("Gate", "paint", (red: string) => `#0000${red.slice(1, 3)}`);
    save.convertField("Crane", "lift", (lift: number) => 2 * lift + 1);
  });
  const now = () => ({ ...engine.world.read(1, Gate), crane: engine.world.read(1, Crane).lift });
  engine.step();
  expect(now()).toEqual({ lift: expect.closeTo(0.6), paint: "#000099", crane: 13 });
  engine.step(4);
  engine.edit((world) => world.set(1, Tween, { play: ["open"] }));
  engine.step(10);
  expect(now()).toEqual({ lift: 1, paint: "#0000ff", crane: 41 });
});

test("a tween lets go of a removed field, even if another takes its name", async () => {
  const Gate = T.defineComponent("Gate", { lift: T.f32(), paint: T.colour() });
  const { engine, sorts } = await reopen(
    { to: { Gate: { lift: 8 } } },
    { components: [Gate] },
    (save) => {
      save.removeField("Gate", "lift");
      save.remove("Crane");
    },
  );
  engine.step(5);
  expect([engine.world.read(1, Gate).lift, sorts]).toEqual([0, ["y"]]);
});
