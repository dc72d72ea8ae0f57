import { Disabled, defineComponent, definePlugin, hashWorld, restore, Snapshot } from "tickloom";
import { Collider, Contacts, IsStatic } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { collision, contactsOf, watchContact } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import { arena, body, pairsIn, thing, tiles, wall } from "./support.ts";

const trigger = { trigger: true };

test("a contact starts once, and ends in the tick in which the two part", async () => {
  const { engine, log } = await arena([
    body("hero", [0, 0], [60, 0], {}),
    wall("zone", 3.5, 0, { width: 3, ...trigger }),
  ]);
  const logAfter = (ticks: number) => engine.step(ticks) && log.splice(0);
  expect(logAfter(1)).toEqual([]);
  expect(logAfter(1)).toEqual(["start hero zone"]);
  expect(logAfter(3)).toEqual([]);
  expect(logAfter(1)).toEqual(["end hero zone"]);
});

test("colliders in neighbouring cells do not touch, and static ones never do", async () => {
  const { engine, log } = await arena([
    thing("a", 0, 0, {}),
    thing("b", 1, 0, {}),
    wall("c", 9, 0, {}),
    wall("d", 9, 0, {}),
  ]);
  engine.step();
  expect(log).toEqual([]);
});

test("a fast trigger reports all that it passes, nearest first", async () => {
  const { engine, log, get } = await arena([
    thing("far", 40, 0, {}),
    wall("near", 20, 0, { radius: 0.1, ...trigger }),
    body("shot", [0, 0], [3000, 0], { radius: 0.1, ...trigger }),
    wall("aside", 30, 2, {}),
  ]);
  engine.step(2);
  expect(log).toEqual(["start near shot", "start far shot", "end far shot", "end near shot"]);
  expect(get("shot", Position).x).toBe(100);
});

test("a body meets the triggers on its bent path, and none behind the wall", async () => {
  const { engine, log } = await arena([
    body("ball", [0, 0], [3000, 3000], { radius: 1 }, { response: "bounce" }),
    wall("wall", 27, 0, { width: 2, height: 200 }),
    wall("onPath", 10, 40, trigger),
    wall("behind", 40, 40, trigger),
    wall("onChord", 0, 25, trigger),
  ]);
  engine.step();
  expect(log).toEqual(["start ball wall", "start ball onPath"]);
});

test("two fast bodies meet only if they are at the crossing at one time", async () => {
  const { engine, log } = await arena([
    body("east", [-25, 0], [3000, 0], trigger),
    body("north", [0, -25], [0, 3000], trigger),
    body("late", [-10, -40], [0, 3000], trigger),
  ]);
  engine.step();
  expect(log).toEqual(["start east north"]);
});

test("a body that starts inside a trigger and leaves at once still meets it", async () => {
  const { engine, log } = await arena([
    body("shot", [0, 0], [3000, 0], trigger),
    thing("enemy", 0, 0, {}),
  ]);
  engine.step(2);
  expect(log).toEqual(["start shot enemy", "end shot enemy"]);
});

test("a contact ends when a side is disabled, loses its collider or is despawned", async () => {
  const { engine, log } = await arena([
    thing("hub", 0, 0, { width: 99 }),
    thing("a", 2, 0, {}),
    wall("b", 4, 0, {}),
    wall("c", 6, 0, {}),
  ]);
  engine.step();
  engine.edit((world) => {
    world.add(2, Disabled);
    world.remove(3, Collider);
    world.despawn(4);
  });
  engine.step();
  expect(log.slice(3)).toEqual(["end hub a", "end hub b", "end hub none"]);
});

test("a newcomer with a dead collider's id and place is a new contact", async () => {
  const { engine, log } = await arena([thing("a", 0, 0, {}), wall("b", 0, 0, {})]);
  engine.step();
  engine.edit((world) => world.despawn(2));
  engine.edit((world) => expect(world.spawn(Position, Collider, IsStatic)).toBe(2));
  engine.step();
  expect(log).toEqual(["start a b", "end a none", "start a b"]);
});

test("a static collider can be moved or resized through its columns", async () => {
  const { engine, log } = await arena([
    thing("hero", 0, 50, {}),
    wall("door", 9, 9, {}),
    ...tiles("floor", 200, 1, (index) => [index, 0]),
  ]);
  engine.step();
  engine.edit((world) => {
    world.columns(Position).y[2] = 50;
  });
  engine.step();
  engine.edit((world) => {
    world.columns(Collider).width[2] = 20;
  });
  engine.step();
  expect(log).toEqual(["start hero door"]);
});

test("parts meet neither their entity nor each other", async () => {
  const { engine, world } = await arena([
    thing("knight", 0, 0, {}),
    thing("sword", 0.5, 0, { partOf: "knight" }),
    thing("shield", 0.5, 0, { partOf: "knight" }),
    thing("rat", 1.2, 0, {}),
  ]);
  engine.step();
  expect(pairsIn(world)).toEqual(["1 4"]);
  expect(contactsOf(world, 4)).toEqual([1]);
});

test("watchContact gives the sides in its own order, and spares the dead", async () => {
  const IsBullet = defineComponent("IsBullet");
  const IsEnemy = defineComponent("IsEnemy");
  const hits: unknown[] = [];
  const spend = watchContact(IsBullet, IsEnemy, (world, bullet, enemy, normal) => {
    hits.push([bullet, enemy, normal]);
    world.despawn(bullet);
  });
  const game = definePlugin({
    name: "game",
    requires: [collision],
    components: [IsBullet, IsEnemy],
    watchers: [spend],
  });
  const { engine } = await arena(
    [
      thing("far", 40, 0, {}, { IsEnemy: {} }),
      thing("near", 20, 0, {}, { IsEnemy: {} }),
      thing("shot", 0, 0, trigger, { IsBullet: {}, Body: {}, Velocity: { x: 3000 } }),
    ],
    { plugins: [game] },
  );
  engine.step(2);
  expect(hits).toEqual([[3, 2, { x: -1, y: 0 }]]);
});

test("a restore brings back the contacts, so none starts twice and none fails to end", async () => {
  const { engine, log, put } = await arena([thing("a", 0, 0, {}), thing("b", 0, 0, {})]);
  engine.step();
  const touching = new Snapshot(engine.world);
  const hash = hashWorld(engine.world);
  put("b", 9, 0);
  engine.step();
  restore(engine, touching);
  expect(hashWorld(engine.world)).toBe(hash);
  engine.step();
  put("b", 9, 0);
  engine.step();
  expect(log).toEqual(["start a b", "end a b", "end a b"]);
});

test("what is nowhere or out of all range meets nothing, and harms nothing", async () => {
  const odd = [Number.NaN, Infinity, -Infinity, 3e38, 1e30, -1e20];
  const { engine, world } = await arena([
    thing("a", 0, 0, {}),
    thing("b", 0, 0, {}),
    ...odd.flatMap((_, index) => [
      body(`lost${index}`, [0, 0], [0, 0], {}),
      body(`fast${index}`, [50, 50 + 9 * index], [0, 0], {}),
      wall(`wall${index}`, 0, 0, {}),
    ]),
  ]);
  engine.edit(() => {
    odd.forEach((value, index) => {
      world.set(world.named(`lost${index}`), Position, { x: value });
      world.set(world.named(`fast${index}`), Velocity, { x: value });
      world.set(world.named(`wall${index}`), Position, { y: value });
    });
  });
  engine.step(3);
  expect(pairsIn(world).filter((pair) => /^[12] /.test(pair))).toEqual(["1 2"]);
});

test("50,000 enemies on one spot, all hit by one blast, are 50,000 contacts", async () => {
  const enemy = { Position: {}, Collider: { radius: 1, layers: 2, mask: 1 } };
  const { engine, world, log } = await arena([
    thing("blast", 0, 0, { radius: 5, ...trigger }),
    { count: 50_000, pool: true, components: enemy },
  ]);
  engine.step(2);
  expect(world.list(Contacts).length).toBe(50_000);
  expect(log.length).toBe(50_000);
});
