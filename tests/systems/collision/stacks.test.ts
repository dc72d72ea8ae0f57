import { Body } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { arena, body, wall } from "./support.ts";

const crate = (name: string, x: number, y: number, shape: object = { width: 10, height: 10 }) =>
  body(name, [x, y], [0, 0], { ...shape }, { gravity: 900 });
const lift = (speed: number[], more = {}, carriesStacks = true) =>
  body(
    "lift",
    [0, -1],
    speed,
    { width: 60, height: 2, ...more },
    { response: "push", carriesStacks },
  );

/** Two towers that touch, a plank across them, and a ball on that. */
const LOAD = [
  crate("left", -5, 5),
  crate("right", 5, 5),
  crate("upper left", -5, 15),
  crate("upper right", 5, 15),
  crate("plank", 0, 21, { width: 30, height: 2 }),
  crate("ball", 3, 26, { radius: 4 }),
];

test("a load keeps its shape on a lift at any speed and in any order of ids", async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const entities = [lift([0, 0], { oneWay: seed % 2 === 0 }), ...LOAD];
    const shuffled = entities.map((_, index) => entities[(index * (1 + (seed % 6)) + seed) % 7]);
    const { engine, get, log } = await arena(shuffled, { seed });
    let contacts = 0;
    for (let tick = 0; tick < 60; tick++) {
      engine.edit((world) => {
        const most = world.random.pick([0, 30, 1500]);
        const [x, y] = [most, most].map(() => world.random.between(-most, most));
        if (tick % 5 === 0) world.set(world.named("lift"), Velocity, { x, y });
      });
      engine.step();
      contacts ||= log.length;
    }
    const at = get("lift", Position);
    for (const { name, components } of LOAD) {
      const { x, y } = get(name, Position);
      expect([x - at.x, y - at.y - 1, get(name, Body).onFloor], `seed ${seed}: ${name}`).toEqual([
        expect.closeTo(components.Position.x, 1),
        expect.closeTo(components.Position.y, 1),
        true,
      ]);
    }
    expect(log.slice(contacts).filter((line) => /plank|ball|lift/.test(line))).toEqual([]);
  }
});

test("without carriesStacks, a lift carries only what stands on it", async () => {
  const { engine, get } = await arena([
    lift([6, 0], {}, false),
    crate("low", 0, 5),
    crate("high", 0, 15),
  ]);
  engine.step(30);
  expect([get("low", Position).x, get("high", Position).x]).toEqual([expect.closeTo(3), 0]);
});

test("a tower stays whole when a kerb stops its foot, and loses its top to a beam", async () => {
  const tower = [crate("high", 0, 15), crate("low", 0, 5), lift([30, 0])];
  const kerbed = await arena([...tower, wall("kerb", 12, 4, { width: 4, height: 4 })]);
  kerbed.engine.step(40);
  for (const name of ["low", "high"]) expect(kerbed.get(name, Position).x).toBeCloseTo(5, 2);

  const swept = await arena([...tower, wall("beam", 12, 18, { width: 4, height: 4 })]);
  swept.engine.step(28);
  expect(swept.get("high", Position).x).toBeCloseTo(5, 2);
  expect(swept.get("low", Position).x).toBeCloseTo(14, 2);
  swept.engine.step(30);
  expect(swept.get("high", Body).floor).toBe(swept.engine.find("lift"));
});

test("a rider walks along a crate on a falling lift, and jumps from it", async () => {
  const wide = crate("crate", 0, 5, { width: 50, height: 10 });
  const { engine, get } = await arena([crate("hero", -20, 15), wide, lift([-40, -200])]);
  engine.edit((world) => world.set(1, Velocity, { x: 60 }));
  engine.step(30);
  expect(get("hero", Position).x - get("lift", Position).x).toBeCloseTo(10, 2);
  expect(get("hero", Body).floor).toBe(engine.find("crate"));
  engine.edit((world) => world.set(1, Velocity, { y: 100 }));
  engine.step(3);
  expect(get("hero", Body).onFloor).toBe(false);
});
