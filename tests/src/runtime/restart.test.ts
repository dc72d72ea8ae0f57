import { observe, onAdd } from "bitecs";
import {
  defineComponent,
  defineEvent,
  defineKey,
  defineList,
  defineResource,
  defineStatePart,
  defineSystem,
  Engine,
  f32,
  hashWorld,
  list,
  restart,
  text,
  u8,
  z,
} from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Spot = defineComponent("Spot", { x: f32(), label: text("none"), marks: list(u8()) });
const Title = defineResource("Title", { words: text("first") });
const Notes = defineList("Notes", { value: f32() });
const Rang = defineEvent("Rang");
const Kept = defineKey("kept", z.number());
const Tally = defineStatePart({
  name: "Tally",
  create: (world) => ({ sum: world.read(world.named("spot"), Spot).x }),
  save: ({ sum }) => sum,
  restore: (state, sum) => Object.assign(state, { sum }),
});

const touchEverything = defineSystem({
  name: "touchEverything",
  run(world) {
    const draw = world.random.float();
    const spot = world.get(world.named("spot"), Spot);
    spot.marks.push(world.tick);
    world.spawn(Spot({ x: world.part(Tally).sum + world.input.axis("go"), label: `${draw}` }));
    world.part(Tally).sum += draw;
    world.resource(Title).words += "!";
    world.list(Notes).push({ value: draw });
    world.storage.set(Kept, draw);
    world.after(9, Rang);
    if (world.tick === 3) world.stop();
  },
});

test("a restarted engine keeps its world, and plays as a new one with that seed does", async () => {
  const used = await bare(
    {
      components: [Spot],
      resources: [Title],
      lists: [Notes],
      events: [Rang],
      stateParts: [Tally],
      update: [touchEverything],
    },
    {
      input: { go: ["KeyA"] },
      entities: [{ name: "spot", components: { Spot: { x: { between: [0, 9] }, marks: [7] } } }],
    },
  );
  const { world } = used;
  used.controls.press("go");
  used.step(3);
  restart(used, world.scene, 5);
  expect(used.world).toBe(world);
  const fresh = new Engine(world.scene, { seed: 5 });
  for (let tick = 0; tick <= 3; tick++) {
    expect([used.status, hashWorld(world)]).toEqual([fresh.status, hashWorld(fresh.world)]);
    for (const engine of [used, fresh]) engine.step();
  }
});

test("bitecs's observers from before a restart hear nothing after it", async () => {
  let heard = 0;
  const setup = [
    defineSystem({
      name: "listen",
      run: (world) => void observe(world, onAdd(Spot), () => heard++),
    }),
  ];
  const update = [defineSystem({ name: "spawn", run: (world) => void world.spawn(Spot) })];
  const engine = await bare({ components: [Spot], setup, update });
  restart(engine, engine.world.scene, 1);
  engine.step();
  expect(heard).toBe(1);
});
