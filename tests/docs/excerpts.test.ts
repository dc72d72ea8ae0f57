import { CommandRefused, definePlugin, defineSystem } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import * as manual from "../../docs/excerpts/engine.ts";
import { throwBall } from "../../docs/excerpts/flight.ts";
import { chase, extrasOf, IsGhost } from "../../docs/excerpts/maps.ts";
import { hostWith, play } from "../support/play.ts";
import { objects, playMap, properties, tmx } from "../systems/tiled/support.ts";

const casino = (entities: object[] = []) =>
  play({ plugins: [manual.casino], prefabs: { loot: {} }, entities });

test("a scene opens, and plays backward from the tick before 120", async () => {
  const engine = await manual.open(hostWith({ "game.scene.json": { entities: [] } }));
  manual.rewindAfter(200, engine);
  expect([engine.tick, engine.timeScale]).toEqual([119, -1]);
});

test("the dead leave loot where they fell", async () => {
  const engine = await casino([{ components: { Health: { points: 0 }, Position: { x: 7 } } }]);
  engine.step();
  expect(engine.find(Position)).toHaveLength(1);
  expect(engine.world.read(2, Position).x).toBe(7);
});

test("an alarm is heard by each guard", async () => {
  const engine = await casino([{ components: { IsGuard: {} } }, {}]);
  engine.edit((world) => world.after(1, manual.Alarm, {}));
  engine.step(3);
  expect([...engine.find(manual.IsAlert)]).toEqual([1]);
});

test("a bet over the limit is refused", async () => {
  const engine = await casino();
  const reasons: string[] = [];
  engine.watch(CommandRefused, ({ reason }) => reasons.push(reason));
  for (const coins of [4, 11]) engine.send(manual.Bet, { coins });
  engine.step();
  expect([engine.world.resource(manual.Pot).coins, reasons]).toEqual([4, ["the limit is 10"]]);
});

test("the best score only rises", async () => {
  const engine = await casino();
  const bests: number[] = [];
  for (const score of [5, 3, 8]) {
    engine.edit(({ storage }) => bests.push(manual.keepBest(storage, score)));
  }
  expect(bests).toEqual([5, 5, 8]);
});

test("the flight maths follow the parabola", () => {
  const { seconds, height } = throwBall();
  expect(3 * seconds + 4.9 * seconds * seconds).toBeCloseTo(10);
  const sinceTop = 2.5 - 2 * Math.sqrt(5 / 4.9);
  expect(height).toBeCloseTo(5 - 4.9 * sinceTop * sinceTop);
});

test("the scenes in TypeScript load", async () => {
  const ball = (await play("docs/excerpts/ball.scene.ts")).world;
  expect(ball.read(ball.named("ball"), Position).y).toBe(100);
  const room = (await play("docs/excerpts/room.scene.ts")).world;
  expect(room.read(room.named("hero"), Cell)).toEqual({ column: 4, row: 4 });
});

test("a ghost steps toward the hero", async () => {
  const hunt = defineSystem({ name: "hunt", run: (world) => chase(world, world.named("hero")) });
  const engine = await play({
    plugins: ["grid", definePlugin({ name: "hunt", components: [IsGhost], update: [hunt] })],
    grid: {
      rows: ["H  G"],
      legend: { H: { name: "hero" }, G: { name: "ghost", components: { IsGhost: {} } } },
    },
    entities: [],
  });
  engine.step();
  expect(engine.get(engine.find("ghost"), Cell).column).toBe(2);
});

test("a map gives a route and its own properties", async () => {
  const route = '<object id="1" name="route" x="0" y="0"><polyline points="0,0 16,0"/></object>';
  const { world } = await playMap(tmx(properties({ music: "cave" }) + objects(route)));
  const extras = extrasOf(world, world.named("route"));
  expect(extras).toMatchObject({ music: "cave", route: { length: 2 } });
});
