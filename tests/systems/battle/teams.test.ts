import { Engine, FileError, Random } from "tickloom";
import { Battle, Creature, type Trainer } from "tickloom/components/battle";
import * as B from "tickloom/systems/battle";
import { describe, expect, test } from "vitest";
import { atRandom, content, emptyArena } from "../../../bench/battle-arena.ts";

const wickling = (...moves: string[]) => ({ species: "Wickling", moves });
const ADA: Trainer = { name: "Ada", team: [wickling("Singe", "Brace")] };

test.each<[Partial<Trainer>, string, string]>([
  [{ name: " " }, "name", "the trainer needs a name."],
  [{ name: "x".repeat(25) }, "name", "a name has 24 characters at most, not 25."],
  [{ name: "A\nda" }, "name", "a name is one line of plain text."],
  [{ team: [] }, "team", "a team has 1 to 6 creatures, not 0."],
  [{ team: Array(7).fill(wickling("Singe")) }, "team", "a team has 1 to 6 creatures, not 7."],
  [{ team: [{ species: "Wikling", moves: [] }] }, "team.0.species", 'Did you mean "Wickling"?'],
  [{ team: [{ species: "constructor", moves: [] }] }, "team.0.species", "unknown species"],
  [{ team: [wickling()] }, "team.0.moves", "Wickling needs 1 to 4 moves, not 0."],
  [
    { team: [wickling("Singe", "Brace", "Flicker", "Starfall", "Both Ends")] },
    "team.0.moves",
    "Wickling needs 1 to 4 moves, not 5.",
  ],
  [{ team: [wickling("Brace", "Sing")] }, "team.0.moves.1", 'Did you mean "Singe"?'],
  [{ team: [wickling("Skim")] }, "team.0.moves.0", "Wickling cannot learn Skim."],
  [{ team: [wickling("Singe", "Singe")] }, "team.0.moves.1", "Wickling has Singe twice."],
])("an illegal team is refused with the reason: %j", (change, path, message) => {
  const problems = B.teamProblems(content, { ...ADA, ...change });
  expect(problems.map((it) => [it.path.join("."), it.message])).toEqual([
    [path, expect.stringContaining(message)],
  ]);
});

test("a name's length is in characters", () => {
  expect(B.teamProblems(content, { ...ADA, name: "🔥".repeat(B.LONGEST_NAME) })).toEqual([]);
});

test("an illegal team starts no battle, and spawns nothing", async () => {
  const contenders = atRandom([ADA, { name: "Bo", team: [wickling("Skim")] }]);
  const engine = new Engine(emptyArena);
  engine.edit((world) => {
    expect(() => B.startBattle(world, contenders)).toThrow("Wickling cannot learn Skim.");
  });
  expect(engine.world.entityCount).toBe(0);
  await expect(B.sceneWithDuel(emptyArena, contenders)).rejects.toThrow("cannot learn Skim.");
});

test("a creature starts with the stats of its level, and full PP", async () => {
  const { world } = new Engine(await B.sceneWithDuel(emptyArena, atRandom([ADA, ADA])));
  expect(world.named("battle")).toBe(world.only(Battle));
  expect(world.read(world.query(Creature)[0], Creature)).toMatchObject({
    hp: 147,
    stats: [80, 92, 138, 108, 115],
    moves: ["Singe", "Brace", null, null],
    pp: [15, 10, 0, 0],
  });
});

test("random teams are legal, of the size asked for, and survive a file", () => {
  const random = new Random(1);
  for (let index = 0; index < 120; index++) {
    const trainer = B.randomTrainer(content, random, { size: 1 + (index % 6) });
    expect(new Set(trainer.team.map(({ species }) => species)).size).toBe(1 + (index % 6));
    expect(read(B.writeTeamFile(trainer))).toEqual(trainer);
  }
});

function read(file: string | Uint8Array, options = {}): Trainer {
  return B.readTeamFile(content, "ada.json", Buffer.from(file), options);
}

describe("a team file", () => {
  const text = B.writeTeamFile(ADA);

  test("of version 1 stays readable", () => {
    const team = '[{ "species": "Wickling", "moves": ["Singe", "Brace"] }]';
    expect(read(`{ "version": 1, "name": "Ada", "team": ${team} }`)).toEqual(ADA);
    expect(JSON.parse(text).version).toBe(1);
  });

  test("reads the same with a byte order mark and CRLF", () => {
    expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(ADA);
  });

  test("keeps markup in a name as it is", () => {
    const trainer = { ...ADA, name: '<b>"Ada"</b> \\ &' };
    expect(read(B.writeTeamFile(trainer))).toEqual(trainer);
  });

  test.each([
    ["no name", { ...ADA, name: "" }],
    ["too long a name", { ...ADA, name: "W".repeat(25) }],
    ["no creature", { ...ADA, team: [] }],
    ["a creature without moves", { ...ADA, team: [{ species: "Wickling", moves: [] }] }],
  ])("with %s is read only as an unfinished team", (_, trainer) => {
    const file = B.writeTeamFile(trainer);
    expect(() => read(file)).toThrow(FileError);
    expect(read(file, { allowUnfinished: true })).toEqual(trainer);
  });

  test.each([
    ["newer", '{ "version": 2, "roster": [] }', /ada.json:1:14: version: .* version 2, .* up to 1/],
    ["without a version", JSON.stringify(ADA), /version/],
    ["illegal", text.replace("Brace", "Skim"), /ada.json:9:9: .*Wickling cannot learn Skim/],
    ["misspelt", text.replace('"moves"', '"mooves"'), /mooves/],
    ["cut short", text.slice(0, 60), /ada.json:\d+:\d+/],
    ["empty", "", /ada.json/],
    ["not a team", "[1]", /object/],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), /UTF-8/],
    ["too large", text.padEnd(B.LARGEST_TEAM_FILE + 1), /limit of 64 KiB/],
    ["nested without end", "[".repeat(60_000), /ada.json/],
  ])("that is %s is refused with the cause", (_, file, cause) => {
    expect(() => read(file)).toThrow(FileError);
    expect(() => read(file)).toThrow(cause);
    expect(() => read(file, { allowUnfinished: true })).toThrow(cause);
  });
});
