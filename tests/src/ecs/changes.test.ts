import { defineComponent, definePlugin, u8 } from "tickloom";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const Health = defineComponent("Health", { points: u8() });
const Other = defineComponent("Other");
const scene = {
  plugins: [definePlugin({ name: "health", components: [Health, Other] })],
  entities: [{ count: 3, components: { Health: {} } }],
};

test("a tracker reads everything once a system, and then only what changes", async () => {
  const engine = await play(scene);
  const changes = engine.world.track(Health);
  const read: (number | "all")[] = [];
  const reader = { readAll: () => read.push("all"), readOne: (id: number) => read.push(id) };
  engine.edit((world) => {
    changes.catchUp(reader);
    world.add(1, Other);
    expect(changes.pending).toBe(false);
    world.get(1, Health).points = 2;
    world.despawn(2);
    world.remove(3, Health);
    const late = world.create(Health);
    expect([1, 2, late].map((id) => world.active(id))).toEqual([true, false, false]);
    changes.catchUp(reader);
  });
  changes.catchUp(reader);
  expect(read).toEqual(["all", 1, 2, 3, 4, 4, "all"]);
});
