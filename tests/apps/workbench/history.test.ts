import {
  defineComponent,
  defineEvent,
  definePlugin,
  defineSystem,
  Edit,
  hashWorld,
  Timeline,
  u16,
} from "tickloom";
import { expect, test } from "vitest";
import { Chronicle } from "../../../apps/workbench/timeline/chronicle.ts";
import { findChange } from "../../../apps/workbench/timeline/find-change.ts";
import { probeOf } from "../../../apps/workbench/timeline/probe.ts";
import { play } from "../../support/play.ts";

const Hen = defineComponent("Hen", { eggs: u16(), legs: u16(2) });
const Laid = defineEvent("Laid");

const lay = defineSystem({
  name: "lay",
  run(world) {
    if (world.tick % 100 !== 0) return;
    world.get(world.only(Hen), Hen).eggs++;
    world.emit(Laid, {});
  },
});
const idle = defineSystem({ name: "idle", run() {} });
const yard = definePlugin({ name: "yard", components: [Hen], events: [Laid], update: [lay, idle] });

async function playYard(ticks: number) {
  const engine = await play({ plugins: [yard], entities: [{ components: { Hen: {} } }] });
  const timeline = new Timeline(engine);
  engine.step(ticks);
  const probe = (key: "eggs" | "legs") =>
    probeOf(engine.world, { id: 1, definition: Hen.name, key }, Hen.fields[key]);
  function why(key: "eggs" | "legs", last = engine.tick) {
    const search = findChange(timeline, probe(key), last);
    for (;;) {
      const next = search.next();
      if (next.done) return next.value;
    }
  }
  function setEggs(eggs: number): void {
    engine.send(Edit, { entity: 1, definition: Hen.name, values: JSON.stringify({ eggs }) });
    engine.step();
  }
  return { engine, timeline, probe, why, setEggs };
}

test("the last change is found with its system, and the search leaves the game as it was", async () => {
  const { engine, why } = await playYard(1299);
  const before = hashWorld(engine.world);
  expect(why("eggs")).toEqual({ tick: 1200, writes: [{ step: "lay", before: 11, after: 12 }] });
  expect([why("eggs", 200)?.tick, why("eggs", 199)?.tick]).toEqual([200, 100]);
  expect([why("eggs", 99), why("legs")]).toEqual([undefined, undefined]);
  expect([engine.tick, hashWorld(engine.world)]).toEqual([1299, before]);
});

test("an edit is named as the cause of its change", async () => {
  const { engine, why, setEggs } = await playYard(120);
  setEggs(50);
  engine.step(30);
  expect(why("eggs")).toEqual({ tick: 121, writes: [{ step: Edit.name, before: 1, after: 50 }] });
});

test("an edit and a system that change a value in one tick each get their share", async () => {
  const { why, setEggs } = await playYard(99);
  setEggs(50);
  expect(why("eggs")?.writes).toEqual([
    { step: Edit.name, before: 0, after: 50 },
    { step: "lay", before: 50, after: 51 },
  ]);
});

test("marks and plots cover ticks played before they were asked for, and drop a discarded future", async () => {
  const { timeline, probe, setEggs } = await playYard(350);
  const chronicle = new Chronicle();
  chronicle.toggle(probe("eggs"));
  const [{ values }] = chronicle.tracks;
  const marks = () => [...(chronicle.events.get(Laid.name) ?? [])];
  while (chronicle.catchUp(timeline));
  expect(marks()).toEqual([100, 200, 300]);
  expect(values).toEqual(Array.from({ length: 351 }, (_, tick) => Math.floor(tick / 100)));

  timeline.seek(150);
  setEggs(9);
  chronicle.notePlayed(timeline, []);
  while (chronicle.catchUp(timeline));
  expect([marks(), values.slice(150), chronicle.progress]).toEqual([[100], [1, 9], 1]);
});
