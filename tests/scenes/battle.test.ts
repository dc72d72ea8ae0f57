import { Engine, readScene, Timeline, type World } from "tickloom";
import { Battle, Creature, type TeamMember } from "tickloom/components/battle";
import { nodeHost } from "tickloom/io/node";
import { sceneWithDuel } from "tickloom/systems/battle";
import { describe, expect, test } from "vitest";
import { Chapters, LogLine, ShownCreature, shownBattle } from "../../scenes/battle/look/parts.ts";
import { MOVEMENTS } from "../../scenes/battle/look/poses.ts";
import { blowOf, changeOf, nameOf, verdictOf } from "../../scenes/battle/look/wording.ts";
import { coverageOf, searchSpecies } from "../../scenes/battle/view/builder/team-facts.ts";
import { play } from "../support/play.ts";

const WICKLING = { species: "Wickling", moves: ["Cinder Jet"] };
const KETTLEBACK = { species: "Kettleback", moves: ["Downpour"] };

async function arenaWith(first: TeamMember[], second: TeamMember[]): Promise<World> {
  const arena = await readScene("scenes/battle/play.scene.json", nodeHost);
  const scene = await sceneWithDuel(arena, [
    { trainer: { name: "Ada", team: first }, control: "human" },
    { trainer: { name: "Bo", team: second }, control: "human" },
  ]);
  return new Engine(scene).world;
}

function logOf({ world }: Engine): string[] {
  return Array.from(world.query(LogLine), (id) => world.read(id, LogLine))
    .sort((a, b) => a.number - b.number)
    .map(({ text }) => text);
}

describe("wording", () => {
  test.each([
    [false, 1, "loses 12 HP."],
    [false, 0.5, "loses 12 HP. It is resisted."],
    [true, 4, "loses 12 HP. A critical hit! It hits a weakness!"],
  ])("a hit, critical: %s, with effectiveness %d", (critical, effectiveness, line) => {
    expect(blowOf({ amount: 12, critical, effectiveness })).toBe(line);
  });

  test("a change of stat says which way and how far", () => {
    expect(changeOf({ stat: "speed", change: -1 })).toBe("loses a stage of speed.");
    expect(changeOf({ stat: "specialAttack", change: 2 })).toBe(
      "gains 2 stages of special attack.",
    );
  });

  test("a creature is named with its trainer only if the foe has one like it", async () => {
    const world = await arenaWith([WICKLING, KETTLEBACK], [WICKLING]);
    const names = Array.from(world.query(Creature), (id) => nameOf(world, id));
    expect(names).toEqual(["Ada’s Wickling", "Kettleback", "Bo’s Wickling"]);
  });

  test("the verdict names the winner", async () => {
    const world = await arenaWith([WICKLING], [WICKLING]);
    const results = ["first", "second", "draw"] as const;
    expect(results.map((result) => verdictOf(world, shownBattle(world), result))).toEqual([
      "Ada wins!",
      "Bo wins!",
      "The battle is a draw.",
    ]);
  });
});

describe("poses", () => {
  const REST = { forward: 0, up: 0, lean: 0, squash: 0, opacity: 1 };
  const leadingTo = (pose: string) =>
    Object.entries(MOVEMENTS).filter(
      ([, { seconds, next }]) => seconds < Infinity && next === pose,
    );

  test.each(leadingTo("stand"))("%s ends at rest on the creature's spot", (_, { at }) => {
    const near = Object.entries(REST).map(([part, value]) => [part, expect.closeTo(value)]);
    expect({ ...REST, ...at(1) }).toEqual(Object.fromEntries(near));
  });

  test.each(leadingTo("away"))("%s fades from sight", (_, { at }) => {
    expect([at(0).opacity, at(1).opacity]).toEqual([1, 0]);
  });
});

describe("the team builder", () => {
  test("coverage counts attacks but not status moves, and both types of a creature", async () => {
    const world = await arenaWith([WICKLING], [WICKLING]);
    const rows = coverageOf(world, [WICKLING, KETTLEBACK, { species: "Gone", moves: [] }]);
    expect(rows).toContainEqual({ type: "Leaf", strong: 1, weak: 0, resistant: 1 });
    expect(rows).toContainEqual({ type: "Fire", strong: 0, weak: 0, resistant: 1 });
    expect(rows).toContainEqual({ type: "Earth", strong: 0, weak: 2, resistant: 0 });
  });

  test("a search needs every word, in a name, type, ability or move", async () => {
    const world = await arenaWith([WICKLING], [WICKLING]);
    expect(searchSpecies(world, " WATER metal ")).toEqual(["Kettleback"]);
    expect(searchSpecies(world, "hot wax singe")).toEqual(["Wickling"]);
    expect(searchSpecies(world, "wickling cloudburst")).toEqual([]);
  });
});

test("a battle that is shown goes as one that is not, and its log rewinds with it", async () => {
  const [bare, shown] = await Promise.all(
    ["duel", "watch"].map((name) => play(`scenes/battle/${name}.scene.json`)),
  );
  const timeline = new Timeline(shown);
  const hpOf = ({ world }: Engine) =>
    Array.from(world.query(Creature), (id) => world.get(id, Creature).hp);
  await Promise.all([bare.run(), shown.run()]);
  const { world } = shown;
  expect(shown.outcome).toEqual(bare.outcome);
  expect(hpOf(shown)).toEqual(hpOf(bare));
  const bars = Array.from(world.query(ShownCreature), (id) => world.get(id, ShownCreature).bar);
  expect(bars).toEqual(hpOf(bare));

  const whole = logOf(shown);
  const { turn } = world.get(shownBattle(world), Battle);
  expect(whole.filter((line) => line.startsWith("Turn "))).toHaveLength(turn);
  expect(whole.at(-1)).toMatch(/ wins!$/);
  timeline.seek(world.list(Chapters).columns.tick[1]);
  expect(logOf(shown)).toEqual(whole.slice(0, whole.indexOf("Turn 1") + 1));
});
