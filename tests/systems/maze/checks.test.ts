import { type EntityData, readScene } from "tickloom";
import { expect, test } from "vitest";
import { hostWith } from "../../support/play.ts";
import { sceneOf, tunnel } from "./support.ts";

const legend = {
  "#": "wall",
  "-": "door",
  ".": "dot",
  f: "fruit",
  "@": { spawnPoint: "hero" },
  h: { spawnPoint: "home" },
  g: "ghost",
  "<": tunnel("left"),
  ">": tunnel("right"),
  W: ["wall", { spawnPoint: "hero" }],
  D: ["door", { spawnPoint: "hero" }],
  H: ["wall", { spawnPoint: "home" }],
  G: ["wall", "ghost"],
};
const hero = { prefab: "hero", components: { Spawns: { at: "hero" } } };

function problemsOf(rows: string[], entities: EntityData[] = [hero]) {
  const file = JSON.stringify(sceneOf({ rows, legend }, { entities }), null, 1);
  return readScene("level.scene.json", hostWith({ "level.scene.json": file })).then(
    () => [],
    (error: Error) => error.message.split("\n"),
  );
}

test.each([
  [
    ["@ #", "##."],
    "grid.rows[1]: the dot at column 2, row 1 cannot be reached from the hero's spawn.",
  ],
  [["@-f"], "the fruit at column 2, row 0 cannot be reached"],
  [[".Wgh"], 'the spawn point "hero" at column 1, row 0 is in a wall.'],
  [[".@gH"], 'the spawn point "home" at column 3, row 0 is in a wall.'],
  [[".D"], "the hero's spawn at column 1, row 0 is in a door."],
  [[".@hG"], "the ghost at column 3, row 0 is in a wall."],
  [["<@."], "the tunnel at column 0, row 0 has no partner."],
  [["@..", "..", "..."], "this row has 2 cells, not 3: column 2, row 1 is missing."],
  [["@.g#h"], "the ghosts' home at column 4, row 0 is walled off."],
  [["@.g"], 'eaten ghosts need a spawn point named "home"'],
])("%j is refused: %s", async (rows, problem) => {
  const problems = await problemsOf(rows);
  expect(problems).toEqual([expect.stringContaining(problem)]);
  expect(problems[0]).toMatch(/^level\.scene\.json:\d+:\d+: /);
});

test.each([
  [[], "a maze needs a Hero."],
  [[hero, hero], "a maze has one Hero, and this is a second."],
  [[{ components: { Hero: {}, Lives: {} } }], "a Hero also needs Walker, Spawns, Score."],
  [[hero, { components: { Ghost: {} } }], "a Ghost also needs Walker."],
  [[hero, { prefab: "dot" }], "an Edible needs a Cell"],
])("a cast of %j is refused: %s", async (entities, problem) => {
  expect(await problemsOf(["@.h"], entities)).toEqual([expect.stringContaining(problem)]);
});

test("a dot beyond a tunnel and a home behind a door are fine", async () => {
  expect(await problemsOf(["<@g-h#.>"])).toEqual([]);
});
