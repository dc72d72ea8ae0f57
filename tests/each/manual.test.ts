import { Position, Velocity } from "tickloom/components/motion";
import { describe, expect, test } from "vitest";
import { seeking } from "../../docs/examples/seek.ts";
import { Hit, Hunter, hunting, missiles } from "../../docs/excerpts/each.ts";
import { raids, Turret } from "../../docs/excerpts/neighbours.ts";
import { play } from "../support/play.ts";

describe.each(["scalar", "simd"] as const)("the manual's systems: %s", (backend) => {
  test("seek pulls what is outside the goal toward it", async () => {
    const at = (x: number, y: number) => ({ components: { Position: { x, y }, Velocity: {} } });
    const scene = { plugins: [seeking], tickRate: 2, entities: [at(30, -40), at(3, 4)] };
    const engine = await play(scene, { backend });
    engine.step();
    expect([1, 2].map((id) => engine.world.read(id, Velocity))).toEqual([
      { x: -9, y: 12 },
      { x: 0, y: 0 },
    ]);
    expect(seeking.update[0].report(engine.world).body).toBe(backend);
  });

  test("movers align, and a turret aims at the nearest raider that it can see", async () => {
    const at = (x: number, others: object) => ({ components: { Position: { x }, ...others } });
    const entities = [
      at(0, { Turret: {} }),
      at(500, { Turret: {} }),
      at(5, { Raider: {}, IsCloaked: {} }),
      at(-30, { Raider: {}, Velocity: { x: 20 } }),
      at(-20, { Raider: {}, Velocity: {} }),
    ];
    const engine = await play({ plugins: [raids], entities }, { backend });
    engine.step();
    expect([1, 2].map((id) => engine.world.read(id, Turret).target)).toEqual([5, 0]);
    expect([4, 5].map((id) => engine.world.read(id, Velocity).x)).toEqual([19, 1]);
  });

  test("a missile follows its target and hits it, and one with none goes", async () => {
    const missile = (Missile: object) => ({ components: { Position: {}, Missile } });
    const entities = [
      { name: "ship", components: { Position: { x: 2.5 } } },
      missile({ target: "ship" }),
      missile({}),
    ];
    const engine = await play({ plugins: [missiles], entities }, { backend });
    const hits = [];
    engine.watch(Hit, (hit) => hits.push({ ...hit }));
    engine.step(2);
    expect([engine.world.read(2, Position).x, engine.world.alive(3), hits]).toEqual([2, false, []]);
    engine.step();
    expect(hits).toEqual([{ target: 1, damage: expect.toBeOneOf([10, 20]) }]);
    expect(engine.world.entityCount).toBe(1);
  });

  test("a hunter's scent fades with the steps to the lair", async () => {
    const scene = {
      plugins: [hunting],
      grid: { rows: ["   ", "   "], legend: {} },
      entities: [{}, { column: 1 }, { column: 2, row: 1 }].map((Hunter) => ({
        components: { Hunter },
      })),
    };
    const engine = await play(scene, { backend });
    engine.step();
    const { world } = engine;
    expect(Array.from(world.find(Hunter), (id) => world.read(id, Hunter).scent)).toEqual([
      1, 0.5, 0.25,
    ]);
  });
});
