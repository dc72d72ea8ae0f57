// The files in released-games were written by Tickloom 0.1.0, each in the middle of its game's effects.
import { readFileSync } from "node:fs";
import { type Engine, hashWorld, openGame, replayRecording, saveGame, type World } from "tickloom";
import { Sprite, Text } from "tickloom/components/graphics";
import { Light } from "tickloom/components/lights";
import { Edible, GhostEaten, Score } from "tickloom/components/maze";
import { nodeHost as host } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import { Foe } from "../../scenes/survivor/horde.ts";
import { Night } from "../../scenes/survivor/night.ts";
import { Shot } from "../../scenes/survivor/shots.ts";
import { Bursts } from "../../systems/particles/burst.ts";

interface Game {
  readonly tick: number;
  /** All that the save holds, less its effects. */
  readonly entityCount: number;
  /** Checks that the game is as it was saved, and that it plays on in its new look. */
  playOn(engine: Engine): void;
}

const read = (file: string) => readFileSync(`tests/scenes/released-games/${file}`);
const burstsIn = (world: World) => world.part(Bursts).current().length;

const GAMES: Record<string, Game> = {
  // Wick has just drunk lamp oil: 16 embers, the oil's picture, its points and his glow have gone.
  maze: {
    tick: 241,
    entityCount: 372 - 19,
    playOn(engine) {
      const { world } = engine;
      const wick = world.named("wick");
      expect(world.read(wick, Score).points).toBe(160);
      expect([world.query(Edible).length, world.query(Text).length]).toEqual([88, 0]);
      engine.controls.tap("ArrowUp");
      engine.step(60);
      expect(world.read(wick, Score).points).toBeGreaterThan(160);
      expect(world.read(wick, Light).radius).toBeGreaterThan(5);
      engine.edit(() => world.emit(GhostEaten, { ghost: world.named("hawk") }));
      engine.step();
      expect(burstsIn(world)).toBeGreaterThan(0);
    },
  },
  // The hero and some foes are red from blows. Three ashes, a bolt, its ring and the glow have gone.
  survivor: {
    tick: 3032,
    entityCount: 1483 - 6,
    playOn(engine) {
      const { world } = engine;
      const hero = world.named("hero");
      const shots = [...world.query(Shot)].map((id) => [id, world.serials[id]]);
      expect([world.read(Night).score, world.query(Foe).length, shots.length]).toEqual([
        296, 318, 9,
      ]);
      const tints = [hero, ...world.query(Foe)].map((id) => world.read(id, Sprite).tint);
      expect(new Set(tints)).toEqual(new Set(["#ffffff"]));
      let bursts = 0;
      for (let tick = 0; tick < 140; tick++) {
        engine.controls.tap("Digit1");
        engine.step();
        bursts += burstsIn(world);
      }
      expect(world.read(Night).score).toBeGreaterThan(296);
      expect(shots.filter(([id, serial]) => world.serials[id] === serial)).toEqual([]);
      expect(world.read(hero, Light).radius).toBeGreaterThan(200);
      expect(bursts).toBeGreaterThan(0);
    },
  },
};

describe.each(Object.entries(GAMES))("%s, as released", (name, { playOn, ...saved }) => {
  test.each([
    ["its own scene", false],
    ["today's scene", true],
  ])("its save opens whole under %s, and plays on", async (_, latestScene) => {
    const { engine, unplaced } = await openGame(read(`${name}.save`), { host, latestScene });
    expect(unplaced).toEqual([]);
    expect({ tick: engine.tick, entityCount: engine.world.entityCount }).toEqual(saved);
    playOn(engine);
    expect([...engine.world.warnings]).toEqual([]);

    const again = await openGame(saveGame(engine), { host });
    expect([again.unplaced, hashWorld(again.engine.world)]).toEqual([[], hashWorld(engine.world)]);
  });

  test("its recording opens, and says that the game has changed", async () => {
    const warnings: string[] = [];
    const onWarning = (warning: string) => warnings.push(warning);
    const { engine, mismatch } = await replayRecording(read(`${name}.recording`), {
      host,
      onWarning,
    });
    expect(warnings).toEqual([expect.stringContaining("the code differs")]);
    expect(mismatch?.tick).toBe(engine.tick);
  });
});
