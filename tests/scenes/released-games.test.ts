// The files in released-games were written by Tickloom 0.1.0, each in the middle of its game's effects.

import { readFileSync } from "node:fs";
import { type Engine, hashWorld, openGame, replayRecording, saveGame, type World } from "tickloom";
import { Creature } from "tickloom/components/battle";
import { Match as FootballMatch, Human } from "tickloom/components/football";
import { Camera, Line, Rectangle, Sprite, Text } from "tickloom/components/graphics";
import { Parallax } from "tickloom/components/layers";
import { Light } from "tickloom/components/lights";
import { Edible, GhostEaten, Score } from "tickloom/components/maze";
import { Position, Scale, Velocity } from "tickloom/components/motion";
import { Emitter } from "tickloom/components/particles";
import { Ball } from "tickloom/components/pingpong";
import { Trail } from "tickloom/components/trails";
import { nodeHost as host } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import { Telling } from "../../scenes/battle/look/parts.ts";
import { Marker } from "../../scenes/football/look/markers.ts";
import { COLOURS } from "../../scenes/football/look/style.ts";
import { Match } from "../../scenes/pingpong/match.ts";
import { Ring } from "../../scenes/pingpong/ring.ts";
import { IsCoin, Run } from "../../scenes/platformer/parts.ts";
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
  // Two rings have just been hit: 57 sparks, dots of the trail and floating points have gone.
  pingpong: {
    tick: 37,
    entityCount: 83 - 57,
    playOn(engine) {
      const { world } = engine;
      const trail = () => world.read(world.only(Ball), Trail).effect;
      expect([world.read(Match).score, world.query(Ring).length, trail()]).toEqual([30, 3, "ball"]);
      expect(world.query(Scale)).toHaveLength(0);
      engine.edit(() => world.set(world.only(Ball), Position, { x: -48, y: 2 }));
      engine.edit(() => world.set(world.only(Ball), Velocity, { x: 0, y: -60 }));
      engine.step(2);
      expect([world.read(Match).lives, burstsIn(world)]).toEqual([2, 1]);
      engine.step(60);
      expect(trail()).toBe("ball");
    },
  },
  // The third coin's sparkle has gone.
  platformer: {
    tick: 130,
    entityCount: 1688 - 1,
    playOn(engine) {
      const { world } = engine;
      const camera = world.read(Camera);
      // Where each is drawn with the camera at 0, which is where the released level puts it.
      const backdrops = Array.from(world.query(Parallax), (id) => {
        const { x, originX } = world.read(id, Parallax);
        return [x, world.read(id, Position).x - originX * (1 - x)];
      });
      expect(camera.x).toBeGreaterThan(250);
      expect(backdrops).toEqual(
        [
          [0, 0],
          [0.15, 200],
          [0.4, 480],
        ].map(([x, at]) => [expect.closeTo(x), expect.closeTo(at, -1)]),
      );
      const [coin] = world.query(IsCoin);
      engine.edit(() => world.set(world.named("hero"), Position, world.read(coin, Position)));
      engine.step();
      expect([world.read(Run).coins, world.alive(coin)]).toEqual([4, false]);
      expect(burstsIn(world)).toBeGreaterThan(0);
    },
  },
  // The boards are lit for the first goal.
  football: {
    tick: 627,
    entityCount: 45,
    playOn(engine) {
      const { world } = engine;
      const match = world.named("match");
      const { ball } = world.read(match, FootballMatch);
      const goals = () => world.read(match, FootballMatch).goals.reduce((a, b) => a + b);
      expect([goals(), world.read(ball, Line).width]).toEqual([1, 0]);
      engine.step(40);
      expect(world.read(match, Rectangle).colour).toContain(COLOURS.boards);
      expect(world.read(ball, Trail).effect).toBe("ball");
      while (goals() === 1 && engine.step());
      expect(burstsIn(world)).toBeGreaterThan(0);
    },
  },
  // A person is running to the right, with a ring under their player.
  "football-play": {
    tick: 200,
    entityCount: 47,
    playOn(engine) {
      const { world } = engine;
      engine.step(20);
      const human = world.read(world.named("match"), Human);
      const [ring] = world.query(Marker);
      expect([human.seat, human.side]).toEqual([0, "west"]);
      expect(world.read(ring, Position)).toEqual(world.read(human.player, Position));
    },
  },
  // A blow has just landed in the rain: 13 motes and 110 raindrops have gone.
  battle: {
    tick: 407,
    entityCount: 169 - 123,
    playOn(engine) {
      const { world } = engine;
      const tints = Array.from(world.query(Creature), (id) => world.read(id, Sprite).tint);
      expect([new Set(tints), world.read(Camera).x]).toEqual([new Set(["#ffffff"]), 0]);
      const { lines } = world.read(Telling);
      engine.step();
      expect(world.read(world.only(Emitter), Emitter).effect).toBe("rain");
      for (let tick = 0; tick < 300 && burstsIn(world) === 0; tick++) engine.step();
      expect(burstsIn(world)).toBeGreaterThan(0);
      expect(world.read(Telling).lines).toBeGreaterThan(lines);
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
