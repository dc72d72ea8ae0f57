// Each folder holds what a release wrote. Add a folder for a new format version; never edit one.
import { readdirSync, readFileSync } from "node:fs";
import { hashWorld, openGame, replayRecording } from "tickloom";
import { parseInputScript } from "tickloom/io/headless";
import { nodeHost as host } from "tickloom/io/node";
import { readTeamFile } from "tickloom/systems/battle";
import { describe, expect, test } from "vitest";
import { play } from "../support/play.ts";

const releases = readdirSync("tests/releases").filter((name) => /^\d/.test(name));

describe.each(releases)("what version %s stored", (release) => {
  const pathOf = (file: string) => `tests/releases/${release}/${file}`;
  const read = (file: string) => readFileSync(pathOf(file));
  const expected = JSON.parse(read("expected.json").toString());

  test.each(Object.entries(expected.scenes))("%s loads whole", async (file, entityCount) => {
    expect((await play(pathOf(file))).world.entityCount).toBe(entityCount);
  });

  test.each(Object.entries(expected.runs))("%s.save opens whole", async (name, state) => {
    const { engine, unplaced } = await openGame(read(`${name}.save`), { host });
    expect(unplaced).toEqual([]);
    expect({ tick: engine.tick, hash: hashWorld(engine.world) }).toEqual(state);
  });

  test.each(Object.entries(expected.runs))("%s.recording replays", async (name, state) => {
    const { engine, mismatch } = await replayRecording(read(`${name}.recording`), { host });
    expect(mismatch).toBeUndefined();
    expect({ tick: engine.tick, hash: hashWorld(engine.world) }).toEqual(state);
  });

  test("a team is legal in today's game", async () => {
    const { world } = await play("scenes/battle/duel.scene.json");
    const { version: _, ...trainer } = JSON.parse(read("sun.team.json").toString());
    expect(readTeamFile(world, "sun.team.json", read("sun.team.json"))).toEqual(trainer);
  });

  test("an input script is read", () => {
    expect(parseInputScript("keys.input.json", read("keys.input.json")).inputs).toHaveLength(2);
  });
});
