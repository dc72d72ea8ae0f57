import { Caught, GameOver, GhostEaten, Maze, Win } from "tickloom/components/maze";
import { buildGrid, type Placer } from "tickloom/systems/grid";
import { BestScore, isBlinking, Start } from "tickloom/systems/maze";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";
import { arena, ghost, heroAt, level, sceneOf } from "./support.ts";

/** The hero at column 0 of a corridor, and a hunter that comes towards him from `column`. */
const facing =
  (column: number, lives = 3) =>
  (place: Placer) => {
    heroAt(place, 0, 0, { Lives: { count: lives } });
    place.the(ghost("Hunter", "left")).at(column, 0);
    place.spawnPointFor("home").at(8, 0);
  };

test("a power dot gives 10 s of Chase, which blinks near its end", async () => {
  const game = await arena(2, 1, (place) => {
    heroAt(place, 0, 0);
    place.a("power").at(1, 0);
  });
  expect(game.state).toBe("Running");
  game.tap("right");
  const after = (ticks: number) => game.step(ticks) && [game.state, isBlinking(game.engine.world)];
  expect([449, 1, 149, 1].map(after)).toEqual([
    ["Chase", false],
    ["Chase", true],
    ["Chase", true],
    ["Running", false],
  ]);
});

test("power dots add up", async () => {
  const game = await arena(3, 1, (place) => {
    heroAt(place, 0, 0);
    place.a("power").from(1, 0).to(2, 0);
  });
  game.tap("right");
  game.step(15);
  expect(game.engine.world.resource(Maze).chaseTicks).toBe(1200 - 15);
});

test("eating everything wins, and run resolves with the outcome", async () => {
  const game = await level(
    4,
    1,
    (place) => {
      heroAt(place, 0, 0);
      place.a("dot").at(1, 0);
      place.a("power").at(2, 0);
      place.a("fruit").at(3, 0);
    },
    { rules: { endSeconds: 1 } },
  );
  const wins = game.heard(Win);
  game.engine.controls.press("right");
  expect(await game.engine.run()).toEqual({ state: "Win", level: 1, score: 160, lives: 4 });
  expect([wins, game.engine.tick]).toEqual([[{ score: 160 }], 31 + 60]);
});

test("the last life ends the game", async () => {
  const game = await arena(9, 1, facing(3, 2));
  const losses = game.heard(GameOver);
  expect(await game.engine.run()).toEqual({ state: "GameOver", level: 1, score: 0, lives: 0 });
  expect(losses).toEqual([{ score: 0 }]);
});

test("a win beats a loss in the same tick", async () => {
  const game = await level(9, 1, (place) => {
    facing(2, 1)(place);
    place.a("dot").at(1, 0);
  });
  const [wins, losses] = [game.heard(Win), game.heard(GameOver)];
  game.tap("right");
  expect([game.state, game.lives, wins.length, losses.length]).toEqual(["Win", 0, 1, 0]);
});

test("contact costs one life, however many ghosts, and returns the hero to his spawn", async () => {
  const game = await arena(
    9,
    1,
    (place) => {
      facing(2)(place);
      place.the(ghost("Hunter", "left", {}, "twin")).at(2, 0);
    },
    { rules: { caughtSeconds: 1 } },
  );
  const catches = game.heard(Caught);
  game.tap("right");
  expect(catches).toEqual([{ ghost: game.idOf("ghost"), column: 1, row: 0 }]);
  game.step(60);
  expect([game.lives, game.at("hero"), game.at("ghost")]).toEqual([2, [0, 0], [1, 0]]);
});

test("he is then safe for a moment", async () => {
  const game = await arena(1, 1, (place) => {
    heroAt(place, 0, 0);
    place.the(ghost("Hunter", "left")).at(0, 0);
    place.spawnPointFor("home").at(0, 0);
  });
  expect([1, 149, 1].map((ticks) => game.step(ticks) && game.lives)).toEqual([2, 2, 1]);
});

test("swapping cells in one tick is contact, and following close behind is not", async () => {
  const swap = await arena(9, 1, facing(1));
  swap.tap("right");
  expect(swap.lives).toBe(2);

  const follow = await arena(9, 1, (place) => {
    heroAt(place, 1, 0);
    place.the(ghost("Hunter", "right")).at(0, 0);
    place.spawnPointFor("home").at(8, 0);
  });
  follow.tap("right");
  expect([follow.at("ghost"), follow.at("hero"), follow.lives]).toEqual([[1, 0], [2, 0], 3]);
});

test("in Chase, contact scores 100 and sends the ghost home, harmless, to recover", async () => {
  const game = await arena(9, 1, (place) => {
    facing(2)(place);
    place.a("power").at(1, 0);
  });
  const eaten = game.heard(GhostEaten);
  game.tap("right");
  expect([game.score, game.lives, game.modeOf()]).toEqual([150, 3, "returning"]);
  expect(game.trail("ghost", 7)).toBe("2,0 3,0 4,0 5,0 6,0 7,0 8,0");
  game.step(120);
  expect([game.at("hero"), game.at("ghost"), game.modeOf()]).toEqual([[8, 0], [8, 0], "waiting"]);
  expect(eaten).toEqual([{ ghost: game.idOf("ghost"), points: 100 }]);
  game.tap("left");
  game.step(150);
  expect(game.modeOf()).toBe("fleeing");
});

test("the title holds play until it is started, and the level's opening for a moment more", async () => {
  const setting = { level: { showsTitle: true }, rules: { readySeconds: 1 } };
  for (const start of ["command", "steering"]) {
    const game = await arena(9, 1, facing(8), setting);
    game.step(300);
    if (start === "command") game.engine.send(Start);
    else game.engine.controls.press("right");
    expect([59, 1].map((ticks) => game.step(ticks) && game.at("ghost")[0])).toEqual([8, 7]);
  }
});

test("score and lives carry over to the next level, and only a better score is kept", async () => {
  const stage = (food: string, level: object) =>
    sceneOf(
      buildGrid({ width: 2, height: 1 }, (place) => {
        heroAt(place, 0, 0);
        place.a(food).at(1, 0);
      }),
      { level },
    );
  const host = hostWith({
    "one.scene.json": stage("fruit", { next: "./two.scene.json" }),
    "two.scene.json": stage("dot", { number: 2 }),
  });
  for (const [best, saved] of [
    [105, [110]],
    [500, []],
  ] as const) {
    const values: unknown[] = [];
    const io = {
      loadStorage: () => ({ [BestScore.name]: best }),
      saveStorage: ({ value }: { value: unknown }) => void values.push(value),
    };
    const engine = await play("one.scene.json", { host, io });
    engine.controls.press("right");
    expect(await engine.run()).toEqual({ state: "Win", level: 2, score: 110, lives: 4 });
    expect(values).toEqual(saved);
  }
});
