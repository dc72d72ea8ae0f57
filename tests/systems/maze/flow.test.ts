import { type Engine, hashWorld, Random, verifyRun } from "tickloom";
import { Cell, Glide } from "tickloom/components/grid";
import { Caught, Ghost, Walker } from "tickloom/components/maze";
import { buildGrid, gridOf, type Placer } from "tickloom/systems/grid";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { arena, ghost, heroAt, sceneOf, tunnel } from "./support.ts";

const rules = { followsFlow: true, straying: 0 };

/** A ring round a block, with the hero at the top left and a home at the bottom right. */
function ring(place: Placer) {
  place.a("wall").from(1, 1).to(3, 1);
  heroAt(place, 0, 0);
  place.spawnPointFor("home").at(4, 2);
}

test("a hunter follows the flow at a fork, and glides for as long as it rests", async () => {
  const write = (place: Placer) => {
    ring(place);
    place.the(ghost("Hunter", "up", { Ghost: { mayReverse: true }, Position: {} })).at(3, 0);
  };
  const game = await arena(5, 3, write, { rules });
  expect(game.trail("ghost", 2)).toBe("2,0 1,0");
  expect(game.engine.world.read(game.idOf("ghost"), Glide).ticks).toBe(21);
});

test("a ghost does not reverse for the flow, and one that flees goes against it", async () => {
  const hunter = (place: Placer) => {
    ring(place);
    place.the(ghost("Hunter", "right")).at(2, 0);
  };
  expect((await arena(5, 3, hunter, { rules })).trail("ghost", 4)).toBe("3,0 4,0 4,1 4,2");
  const prey = (place: Placer) => {
    ring(place);
    place.a("power").at(0, 0);
    place.the(ghost("Hunter", "left", { Walker: { restTicks: 3 } })).at(2, 0);
  };
  const game = await arena(5, 3, prey, { rules });
  expect([game.trail("ghost", 2), game.modeOf()]).toEqual(["3,0 4,0", "fleeing"]);
});

test("an eaten ghost goes home through a door, comes out again, and takes a tunnel", async () => {
  const write = (place: Placer) => {
    heroAt(place, 7, 0);
    place.a(tunnel("left")).at(0, 0);
    place.a(tunnel("right")).at(8, 0);
    place.a("wall").from(4, 1).to(8, 2);
    place.a("door").at(2, 1);
    for (const column of [0, 1, 3]) place.a("wall").from(column, 1).to(column, 2);
    place.spawnPointFor("home").at(2, 2);
    place.the(ghost("Hunter", "left", { Ghost: { mode: "returning" } })).at(3, 0);
  };
  const game = await arena(9, 3, write, { rules: { ...rules, recoverSeconds: 0.1 } });
  expect(game.trail("ghost", 3)).toBe("2,0 2,1 2,2");
  expect(game.trail("ghost", 6)).toBe("2,1 2,0 1,0 0,0 8,0 7,0");
});

test("a ghost whose target is far from the hero goes there, and not to him", async () => {
  const write = (place: Placer) => {
    heroAt(place, 0, 1);
    place.spawnPointFor("home").at(1, 1);
    place.the(ghost("Hunter", "up", { Ghost: { corner: "topRight" } })).at(11, 0);
  };
  const game = await arena(15, 2, write, { rules: { ...rules, scatterSeconds: 9 } });
  expect(game.trail("ghost", 3)).toBe("12,0 13,0 14,0");
});

test("`straying` is the chance of taking any way at a fork", async () => {
  const write = (place: Placer) => {
    heroAt(place, 0, 1);
    place.spawnPointFor("home").at(5, 1);
  };
  const { components } = ghost("Hunter", "left", { Cell: { column: 3, row: 1 } });
  const entities = [{ prefab: "ghost", components, count: 3000 }];
  const game = await arena(6, 3, write, { rules: { ...rules, straying: 0.3 }, entities });
  game.step();
  const { world } = game.engine;
  const headings = Array.from(world.query(Ghost), (id) => world.read(id, Walker).heading);
  const shareOf = (way: string) => headings.filter((one) => one === way).length / 3000;
  const shares = ["left", "up", "down", "right"].map((way) => Math.round(shareOf(way) * 10));
  expect(shares).toEqual([8, 1, 1, 0]);
});

test("a crowd keeps out of walls, finds the hero, and plays alike on both backends and after rewinds", async () => {
  const random = new Random(3);
  const grid = buildGrid({ width: 13, height: 9 }, (place) => {
    for (let column = 1; column < 13; column += 2) {
      for (let row = 1; row < 9; row += 2) place.a("wall").at(column, row);
    }
    heroAt(place, 0, 0, { Autopilot: {}, Lives: { count: 99 } });
    for (const column of [2, 6, 10]) place.a("power").at(column, 2 * random.integer(1, 4));
    place.spawnPointFor("home").at(12, 8);
  });
  const entities = ["Hunter", "Ambusher", "Wanderer", "Shy"].map((kind) => ({
    prefab: "ghost",
    count: 9,
    components: { [kind]: {}, Spawns: { at: "home" }, Walker: { speed: { between: [1, 3] } } },
  }));
  const uneaten = { prefab: "dot", components: { Cell: { column: 12, row: 8 } } };
  const setting = { rules: { followsFlow: true, scatterSeconds: 1 }, tickRate: 10 };
  const scene = sceneOf(grid, { ...setting, entities: [...entities, uneaten] });
  const [simd, scalar] = [await play(scene), await play(scene, { backend: "scalar" })];
  let catches = 0;
  simd.watch(Caught, () => catches++);
  const inWalls = ({ world }: Engine) =>
    world.query(Ghost).filter((id) => {
      const { column, row } = world.read(id, Cell);
      return !gridOf(world).isOpen(column, row);
    }).length;
  for (let tick = 0; tick < 120; tick++) {
    for (const engine of [simd, scalar]) engine.step();
    expect([inWalls(simd), hashWorld(simd.world)]).toEqual([0, hashWorld(scalar.world)]);
  }
  expect(catches).toBeGreaterThan(0);
  const { divergence } = await verifyRun(simd.world.scene, { ticks: 40 });
  expect(divergence?.message).toBeUndefined();
});

test("a maze too large for the rule is refused", async () => {
  const write = (place: Placer) => {
    ring(place);
    place.the(ghost("Hunter", "up")).at(4, 0);
  };
  await expect(arena(513, 512, write, { rules })).rejects.toThrow(
    "MazeRules.followsFlow takes a maze of up to 262144 cells, not 513 by 512.",
  );
});
