import { Lives, Score, Walker } from "tickloom/components/maze";
import { Position } from "tickloom/components/motion";
import { addLives, addPoints, loseLife } from "tickloom/systems/maze";
import { expect, test } from "vitest";
import { arena, heroAt, tunnel } from "./support.ts";

test.each([10, 30, 60, 144])(
  "the hero takes a cell every 250 ms at %i ticks a second",
  async (tickRate) => {
    const game = await arena(60, 1, (place) => heroAt(place, 0, 0), { tickRate });
    game.tap("right");
    game.step(10 * tickRate - 1);
    expect(game.at("hero")).toEqual([40, 0]);
    game.step();
    expect(game.at("hero")).toEqual([41, 0]);
  },
);

test("he stands until he is steered, and is then drawn gliding at an even pace", async () => {
  const game = await arena(9, 3, (place) => heroAt(place, 0, 1));
  game.step(100);
  expect(game.at("hero")).toEqual([0, 1]);
  game.engine.controls.press("ArrowRight");
  for (let tick = 1; tick <= 45; tick++) {
    game.step();
    expect(game.engine.world.read(game.idOf("hero"), Position).x).toBeCloseTo(0.5 + tick / 15, 4);
  }
});

test("a turn is remembered until it is possible, and a wall stops him", async () => {
  const game = await arena(6, 3, (place) => {
    place.a("wall").from(0, 1).to(2, 1);
    heroAt(place, 0, 0);
  });
  game.tap("right");
  game.tap("down");
  expect(game.trail("hero", 9)).toBe("2,0 3,0 3,1 3,2");
  game.tap("left");
  expect(game.at("hero")).toEqual([2, 2]);
});

test("a tapped turn wins over a key that is still held", async () => {
  const game = await arena(6, 3, (place) => {
    place.a("wall").from(0, 1).to(2, 1);
    heroAt(place, 0, 0);
  });
  game.engine.controls.press("right");
  game.step();
  game.tap("down");
  expect(game.trail("hero", 4)).toBe("2,0 3,0 3,1 3,2");
});

test.each([
  [0.9, 0.6, [2, 1]],
  [-0.9, 0, [0, 1]],
  [0.2, 0.7, [1, 0]],
  [0, -1, [1, 2]],
  [0.3, 0.3, [1, 1]],
])("a stick at %f, %f steers to %j", async (x, y, cell) => {
  const game = await arena(3, 3, (place) => heroAt(place, 1, 1));
  game.engine.controls.set("GamepadLeftX", x);
  game.engine.controls.set("GamepadLeftY", y);
  game.step();
  expect(game.at("hero")).toEqual(cell);
});

test("a tunnel leads to its partner with the heading kept, but only in its direction", async () => {
  const game = await arena(6, 3, (place) => {
    place.a(tunnel("left")).at(1, 1);
    place.a(tunnel("right")).at(5, 0);
    heroAt(place, 1, 0);
  });
  game.tap("down");
  expect(game.trail("hero", 1)).toBe("1,2");
  game.tap("up");
  expect(game.trail("hero", 1)).toBe("1,1");
  game.tap("left");
  expect(game.trail("hero", 2)).toBe("5,0 4,0");
  expect(game.engine.world.read(game.idOf("hero"), Walker).heading).toBe("left");
});

test("a dot scores 10, a power dot 50, and fruit 100 and a life", async () => {
  const game = await arena(5, 1, (place) => {
    heroAt(place, 0, 0);
    place.a("dot").at(1, 0);
    place.a("power").at(2, 0);
    place.a("fruit").at(3, 0);
  });
  game.engine.controls.press("right");
  const tallies = [1, 2, 3, 4].map(() => game.trail("hero", 1) && [game.score, game.lives]);
  expect(tallies).toEqual([
    [10, 3],
    [60, 3],
    [160, 4],
    [160, 4],
  ]);
});

test("any entity can have Lives and Score, which neither go below zero nor wrap round", async () => {
  const entities = [{ name: "crate", components: { Lives: { count: 1 }, Score: { points: 5 } } }];
  const { engine, idOf } = await arena(2, 1, (place) => heroAt(place, 0, 0), { entities });
  const crate = idOf("crate");
  const tally = () => [
    engine.world.read(crate, Score).points,
    engine.world.read(crate, Lives).count,
  ];
  engine.edit((world) => {
    for (const points of [7, -3, NaN]) addPoints(world, crate, points);
    loseLife(world, crate);
    loseLife(world, crate);
    addLives(world, crate, -1);
  });
  expect(tally()).toEqual([12, 0]);
  engine.edit((world) => {
    addPoints(world, crate, 1e12);
    addLives(world, crate, 1e6);
  });
  expect(tally()).toEqual([0xffff_ffff, 0xffff]);
});
