import { ContactStarted } from "tickloom/components/collision";
import { Scale } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { arena, body, thing, wall } from "./support.ts";

/** At the origin, with a sword 20 ahead. `pace` is in units a tick. */
function hero(pace: number, sword = {}, more = {}) {
  const blade = { width: 4, height: 4, trigger: true, ...sword };
  return [
    body("hero", [0, 0], [pace * 60, 0], { mask: 0 }),
    thing("sword", 20, 0, blade, { Parent: { entity: "hero", x: 20 }, ...more }),
  ];
}
const foe = (name: string, x: number) => thing(name, x, 0, { width: 4, height: 4 });

test("a sword on a fast hero meets what it goes through, in order and on the near side", async () => {
  const { engine, log } = await arena([...hero(100), foe("far", 90), foe("near", 50)]);
  const normals: number[] = [];
  engine.watch(ContactStarted, ({ normalX }) => normals.push(normalX));
  engine.step();
  expect(log).toEqual(["start sword near", "start sword far"]);
  expect(normals).toEqual([-1, -1]);
  engine.step();
  expect(log.slice(2)).toEqual(["end sword far", "end sword near"]);
});

test("a slow child's contact starts and ends in the tick after it arrives and leaves", async () => {
  const { engine, log } = await arena([...hero(1), foe("foe", 30.5)]);
  const ticks: number[] = [];
  while (engine.tick < 30) {
    engine.step();
    if (log.length > ticks.length) ticks.push(engine.tick);
  }
  expect(log).toEqual(["start sword foe", "end sword foe"]);
  expect(ticks).toEqual([8, 16]);
});

test("a child follows its root's bounce, and not the straight line between its ends", async () => {
  const [, sword] = hero(0, { mask: 2 });
  const { engine, log } = await arena([
    body("hero", [0, 0], [6000, 0], { width: 2, height: 2, mask: 1 }, { response: "bounce" }),
    sword,
    wall("wall", 52, 0, { width: 2, height: 50 }),
    thing("foe", 65, 0, { layers: 2 }),
  ]);
  engine.step();
  expect(log).toContain("start sword foe");
});

test("a child is swept from where its root was put, on the side that it now faces", async () => {
  const foes = [foe("old", 60), foe("between", 500), foe("behind", 990), foe("beyond", 1110)];
  const { engine, log, put } = await arena([...hero(100), ...foes]);
  put("hero", 1000, 0);
  engine.edit((world) => world.add(world.named("hero"), Scale, { x: -1 }));
  engine.step();
  expect(log).toEqual(["start sword behind"]);
});

test("a child meets a member of a crowd that nothing else is near", async () => {
  const member = { width: 4, height: 4, layers: 2, mask: 1 };
  const crowd = Array.from({ length: 20 }, (_, at) => thing(`foe${at}`, 70, at * 50, member));
  const { engine, log } = await arena([...hero(100), ...crowd]);
  engine.step();
  expect(log).toEqual(["start sword foe0"]);
});

test("a static child meets no other static collider, and a one-way child no body at its side", async () => {
  const { engine, log } = await arena([
    ...hero(100, { trigger: false, oneWay: true }, { IsStatic: {} }),
    wall("wall", 40, 0, {}),
    body("ball", [60, 0], [0, 0], {}),
    foe("foe", 80),
  ]);
  engine.step();
  expect(log).toEqual(["start sword foe"]);
});
