import { readFileSync } from "node:fs";
import { Cell } from "tickloom/components/grid";
import { Ghost } from "tickloom/components/maze";
import { gridOf, type Placer } from "tickloom/systems/grid";
import { pathOf } from "tickloom/systems/maze";
import { expect, test } from "vitest";
import { stalkers } from "./stalker.ts";
import { arena, ghost, heroAt, tunnel } from "./support.ts";

type Game = Awaited<ReturnType<typeof arena>>;

function targetOf(game: Game) {
  const { targetColumn, targetRow } = game.engine.world.read(game.idOf("ghost"), Ghost);
  return [targetColumn, targetRow];
}

function ghostAt(place: Placer, column: number, row: number, ...made: Parameters<typeof ghost>) {
  place.the(ghost(...made)).at(column, row);
  place.spawnPointFor("home").at(column, row);
}

test.each([
  ["350 ms", 1, "dot", 20],
  ["175 ms at a speed of 2", 2, "dot", 40],
  ["500 ms while it flees", 1, "power", 14],
])("a ghost takes a cell every %s", async (_, speed, food, cells) => {
  const game = await arena(99, 1, (place) => {
    heroAt(place, 0, 0);
    place.a(food).at(0, 0);
    ghostAt(place, 5, 0, "Hunter", "right", { Walker: { speed, restTicks: 2 } });
  });
  game.step(1 + 7 * 60);
  expect(game.at("ghost")).toEqual([5 + cells, 0]);
});

test("a hunter goes round a wall instead of waiting behind it", async () => {
  const game = await arena(5, 4, (place) => {
    place.a("wall").from(1, 1).to(4, 1);
    heroAt(place, 2, 0);
    ghostAt(place, 2, 2, "Hunter", "up");
  });
  expect(game.trail("ghost", 6)).toBe("1,2 0,2 0,1 0,0 1,0 2,0");
});

test("a hunter takes a tunnel that is the shorter way", async () => {
  const game = await arena(9, 2, (place) => {
    place.a(tunnel("left")).at(0, 0);
    place.a(tunnel("right")).at(8, 0);
    heroAt(place, 7, 0);
    ghostAt(place, 1, 0, "Hunter", "up");
  });
  expect(game.trail("ghost", 3)).toBe("0,0 8,0 7,0");
});

test("a hunter takes a way that opens while it hunts", async () => {
  const game = await arena(5, 3, (place) => {
    place.a("wall").from(0, 1).to(3, 1);
    heroAt(place, 0, 0);
    ghostAt(place, 0, 2, "Hunter", "right");
  });
  game.step();
  game.engine.edit((world) => world.despawn(gridOf(world).entitiesAt(1, 1)[0]));
  expect(game.trail("ghost", 3)).toBe("1,1 1,0 0,0");
});

test("a ghost reverses at a dead end, and not before", async () => {
  const game = await arena(6, 1, (place) => {
    heroAt(place, 0, 0);
    ghostAt(place, 2, 0, "Hunter", "right");
  });
  expect(game.trail("ghost", 5)).toBe("3,0 4,0 5,0 4,0 3,0");
});

test("a change of mode lets it reverse: it flees in Chase, and comes back after", async () => {
  const game = await arena(40, 1, (place) => {
    heroAt(place, 0, 0);
    place.a("power").at(0, 0);
    ghostAt(place, 5, 0, "Hunter", "left");
  });
  expect([game.trail("ghost", 3), game.modeOf()]).toEqual(["4,0 5,0 6,0", "fleeing"]);
  game.step(601 - game.engine.tick);
  expect([game.trail("ghost", 2), game.modeOf()]).toEqual(["23,0 22,0", "hunting"]);
});

test("an ambusher goes for three cells ahead of the hero", async () => {
  const game = await arena(9, 4, (place) => {
    heroAt(place, 2, 0, { Walker: { heading: "right" } });
    ghostAt(place, 2, 3, "Ambusher", "up");
  });
  const trail = game.trail("ghost", 6);
  expect(targetOf(game)).toEqual([5, 0]);
  expect(trail).toMatch(/ 5,0$/);
});

test.each([
  ["in a wall", "wall", 1, [1, 2, 3]],
  ["off the map", "dot", 3, [1, 2, 3, 4]],
])("a target %s stands for the nearest open cell", async (_, thing, heroColumn, path) => {
  const game = await arena(5, 1, (place) => {
    heroAt(place, heroColumn, 0, { Walker: { heading: "right" } });
    place.a(thing).at(4, 0);
    ghostAt(place, 0, 0, "Ambusher", "right", { Ghost: { targetColumn: 4 } });
  });
  expect(pathOf(game.engine.world, game.idOf("ghost"))).toEqual(path);
  game.step();
  expect(targetOf(game)).toEqual([4, 0]);
});

test("a target that is walled off stands for the hero", async () => {
  const game = await arena(7, 3, (place) => {
    heroAt(place, 3, 2, { Walker: { heading: "right" } });
    place.a("wall").from(4, 0).to(4, 2);
    ghostAt(place, 1, 2, "Ambusher", "up");
  });
  expect(game.trail("ghost", 2)).toBe("2,2 3,2");
});

test("a wanderer goes straight until blocked, then either way at random", async () => {
  const trails = new Set<string>();
  for (let seed = 1; seed <= 12; seed++) {
    const write = (place: Placer) => {
      heroAt(place, 1, 0);
      ghostAt(place, 0, 2, "Wanderer", "right");
    };
    const game = await arena(4, 5, write, { seed });
    trails.add(game.trail("ghost", 5));
    expect(pathOf(game.engine.world, game.idOf("ghost"))).toEqual([]);
  }
  expect([...trails].sort()).toEqual(["1,2 2,2 3,2 3,1 3,0", "1,2 2,2 3,2 3,3 3,4"]);
});

test("a shy ghost approaches from afar and retreats within three cells", async () => {
  const game = await arena(7, 1, (place) => {
    heroAt(place, 0, 0);
    ghostAt(place, 6, 0, "Shy", "left");
  });
  expect([game.trail("ghost", 4), game.modeOf()]).toEqual(["5,0 4,0 3,0 4,0", "retreating"]);
  expect(game.trail("ghost", 6)).toBe("5,0 6,0 5,0 4,0 3,0 4,0");
});

test("a shy ghost counts cells along the path, not through a wall", async () => {
  const game = await arena(5, 3, (place) => {
    place.a("wall").from(0, 1).to(3, 1);
    heroAt(place, 0, 0);
    ghostAt(place, 0, 2, "Shy", "right");
  });
  expect([game.trail("ghost", 1), game.modeOf()]).toEqual(["1,2", "hunting"]);
});

test("a user's plugin adds a fifth personality, as the manual shows", async () => {
  const write = (place: Placer) => {
    heroAt(place, 5, 0, { Walker: { heading: "right" } });
    ghostAt(place, 1, 0, "Stalker", "up", { Stalker: { cellsBehind: 5 } });
  };
  const game = await arena(9, 6, write, { plugins: [stalkers] });
  expect([game.trail("ghost", 1), targetOf(game)]).toEqual(["0,0", [0, 0]]);
  const code = readFileSync("tests/systems/maze/stalker.ts", "utf8");
  expect(readFileSync("docs/games/maze.md", "utf8")).toContain(code);
});

test.each([
  ["topLeft", "0,0"],
  ["topRight", "8,0"],
  ["bottomLeft", "0,8"],
  ["bottomRight", "8,8"],
])("a ghost scatters to its corner, %s", async (corner, cell) => {
  const write = (place: Placer) => {
    heroAt(place, 4, 4, { Hero: { safeTicks: 9999 } });
    ghostAt(place, 4, 4, "Hunter", "up", { Ghost: { corner } });
  };
  const game = await arena(9, 9, write, { rules: { scatterSeconds: 4, huntSeconds: 6 } });
  expect(game.trail("ghost", 8).split(" ").at(-1)).toBe(cell);
  const modes = [240, 241, 600, 601].map(
    (tick) => game.step(tick - game.engine.tick) && game.modeOf(),
  );
  expect(modes).toEqual(["scattering", "hunting", "hunting", "scattering"]);
});

test("a ghost waits, leaves by a door that the hero cannot pass, and does not hide there", async () => {
  const game = await arena(6, 1, (place) => {
    heroAt(place, 0, 0, { Hero: { safeTicks: 9999 } });
    place.a("door").at(3, 0);
    ghostAt(place, 5, 0, "Wanderer", "right", { Ghost: { mode: "waiting", waitSeconds: 2 } });
  });
  game.tap("right");
  game.step(119);
  expect([game.at("hero"), game.at("ghost")]).toEqual([
    [2, 0],
    [5, 0],
  ]);
  expect(game.trail("ghost", 8)).toBe("4,0 3,0 2,0 1,0 0,0 1,0 2,0 1,0");
});

test.each([
  [6, 2],
  [0, 1],
])("with a detour of %i, two hunters take %i ways round a block", async (detour, ways) => {
  const write = (place: Placer) => {
    place.a("wall").from(1, 1).to(5, 1);
    heroAt(place, 4, 0);
    ghostAt(place, 3, 3, "Hunter", "up");
    place.a("wall").from(0, 3).to(2, 4);
    place.a("wall").from(4, 3).to(6, 4);
    ghostAt(place, 3, 4, "Hunter", "up", {}, "second");
  };
  const game = await arena(7, 5, write, { rules: { detour } });
  game.step(21 * 4);
  const sides = ["ghost", "second"].map(
    (name) => game.engine.world.read(game.idOf(name), Cell).column > 3,
  );
  expect(new Set(sides).size).toBe(ways);
});

test("a ghost is behind a door or not, whichever side of it the hero is moved to", async () => {
  const game = await arena(7, 1, (place) => {
    heroAt(place, 0, 0);
    place.a("door").at(3, 0);
    ghostAt(place, 6, 0, "Hunter", "left", { Walker: { restTicks: 100 } });
  });
  const modes = [0, 1, 4, 5, 2].map((column) => {
    game.engine.edit((world) => world.set(game.idOf("hero"), Cell, { column }));
    game.step();
    return game.modeOf();
  });
  expect(modes).toEqual(["leaving", "leaving", "hunting", "hunting", "leaving"]);
});
