import {
  defineEvent,
  definePlugin,
  defineSystem,
  entity,
  f32,
  hashWorld,
  openGame,
  readSceneSchema,
  Snapshot,
  saveGame,
  Timeline,
  text,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { Emitter } from "tickloom/components/particles";
import { nodeHost } from "tickloom/io/node";
import { burst } from "tickloom/systems/particles";
import { describe, expect, test } from "vitest";
import { findBirths } from "../../../io/render/features/particles/births.ts";
import { Bursts } from "../../../systems/particles/burst.ts";
import { EmitterPaths } from "../../../systems/particles/emitters.ts";
import { TrailPaths } from "../../../systems/trails/paths.ts";
import { play } from "../../support/play.ts";

const Died = defineEvent("Died", { victim: entity(), killer: entity(), kind: text() });
const Bumped = defineEvent("Bumped", { x: f32(), y: f32(), normalX: f32(), normalY: f32() });
const Won = defineEvent("Won");
const drift = defineSystem({
  name: "drift",
  run(world) {
    if (world.alive(1)) world.get(1, Position).x += 1;
  },
});
const game = definePlugin({ name: "game", events: [Died, Bumped, Won], update: [drift] });
const at = (x, y, components = {}, name = undefined) => ({
  name,
  components: { Position: { x, y }, ...components },
});
const sceneOf = (effect, entities = [at(10, 20), at(-5, 7, {}, "hero")], keys = {}) => ({
  plugins: ["particles", "trails", game],
  particles: { puff: effect },
  trails: { tail: { life: 0.1 } },
  entities,
  ...keys,
});
const burstsIn = ({ world }) =>
  world
    .part(Bursts)
    .current()
    .map(({ values }) => values);
const pathsIn = ({ world }, part = EmitterPaths) => structuredClone(world.part(part).current());
const newest = ({ points, lastTick }) => {
  const start = (lastTick % (points.length / 4)) * 4;
  return [...points.subarray(start, start + 4)];
};
const carrier = { Emitter: { effect: "puff" }, Trail: { effect: "tail" } };

describe("an event", () => {
  const died = [Died, { victim: 1, killer: 2, kind: "bat" }];
  test.each([
    ["at its first entity, though that has just gone", "Died", died, [{ x: 10, y: 20 }]],
    [
      "at a chosen entity, with an offset",
      { event: "Died", at: "killer", y: 3 },
      died,
      [{ x: -5, y: 10 }],
    ],
    [
      "at its own place, along its normal",
      "Bumped",
      [Bumped, { x: 3, y: 4, normalY: 1 }],
      [{ x: 3, y: 4, angle: Math.PI / 2 }],
    ],
    ["at a named entity", { event: "Won", entity: "hero" }, [Won], [{ x: -5, y: 7 }]],
    [
      "at each of several fixed places",
      [
        { event: "Won", x: 1 },
        { event: "Won", y: 2 },
      ],
      [Won],
      [
        { x: 1, y: 0 },
        { x: 0, y: 2 },
      ],
    ],
    ["if its fields match", { event: "Died", when: { kind: ["rat", "bat"] } }, died, [{ x: 10 }]],
    ["nowhere if they do not", { event: "Died", when: { kind: "rat" } }, died, []],
    ["nowhere if it names no entity", "Died", [Died], []],
  ])("sets a burst off %s", async (_, on, [event, values], expected) => {
    const engine = await play(sceneOf({ count: 5, on }));
    engine.edit((world) => {
      world.despawn(1);
      world.emit(event, values);
    });
    expect(burstsIn(engine)).toMatchObject(expected);
  });
});

test("a burst lasts through its stream and its longest life", async () => {
  const engine = await play(sceneOf({ rate: 5, duration: 0.5, life: { between: [1, 0.2] } }));
  engine.edit((world) => burst(world, "puff", { at: 2, x: 1, tint: "#f00", scale: 2 }));
  engine.step(90);
  expect(burstsIn(engine)).toMatchObject([{ x: -4, y: 7, tint: 0xff0000ff, scale: 2 }]);
  engine.step();
  expect(burstsIn(engine)).toEqual([]);
});

test("an effect that the scene lacks is a warning, and the game goes on", async () => {
  const engine = await play(sceneOf({ count: 1 }));
  engine.edit((world) => burst(world, "puf"));
  expect([...engine.world.warnings]).toEqual([
    'burst: unknown particle effect "puf". Did you mean "puff"?',
  ]);
});

test("a burst's own frame needs an effect that draws frames", async () => {
  const engine = await play(sceneOf({ count: 1 }));
  expect(() => engine.edit((world) => burst(world, "puff", { frame: "leaf" }))).toThrow(
    'burst: "puff" has no "frames" for "leaf" to replace.',
  );
});

test("effects change no hash", async () => {
  const plain = await play({ plugins: [game], entities: [at(0, 0)] });
  const dressed = await play(sceneOf({ count: 9, rate: 9, on: "Died" }, [at(0, 0, carrier)]));
  for (const engine of [plain, dressed]) {
    engine.edit((world) => world.after(5, Died, { victim: 1 }));
    engine.step(20);
  }
  expect([burstsIn(dressed).length, pathsIn(dressed).length]).toEqual([1, 1]);
  expect(hashWorld(dressed.world)).toBe(hashWorld(plain.world));
});

describe("a path", () => {
  test("follows a child in the same tick, with an offset that turns", async () => {
    const child = {
      Parent: { entity: "ship", y: 5, angle: Math.PI / 2 },
      Rotation: {},
      Emitter: { effect: "puff", x: 2, angle: 1 },
    };
    const engine = await play(sceneOf({ rate: 1 }, [at(0, 0, {}, "ship"), at(0, 0, child)]));
    engine.step(3);
    expect(newest(pathsIn(engine)[0])).toEqual(
      [3, 7, 1 + Math.PI / 2, 1].map((value) => expect.closeTo(value, 5)),
    );
  });

  test("is one point while its entity stands still", async () => {
    const engine = await play(sceneOf({ rate: 1, life: 60 }, [at(0, 0), at(0, 0, carrier)]));
    engine.step(50);
    expect(pathsIn(engine)[0].points).toHaveLength(4);
  });

  test("outlives its entity by a life, apart from the next owner of the id", async () => {
    const engine = await play(sceneOf({ rate: 1, life: 0.5 }, [at(0, 0, carrier)]));
    engine.step(10);
    engine.edit((world) => world.despawn(1));
    engine.edit((world) => world.spawn(Position, Emitter({ effect: "puff" })));
    engine.step(31);
    const spans = () =>
      pathsIn(engine).map(({ id, firstTick, lastTick }) => [id, firstTick, lastTick]);
    expect(spans()).toEqual([
      [1, 0, 10],
      [1, 10, 41],
    ]);
    engine.step(2);
    expect(spans()).toEqual([[1, 10, 43]]);
  });

  test("ends at a strength of 0, and another begins after", async () => {
    const engine = await play(sceneOf({ rate: 1 }, [at(0, 0, carrier)]));
    for (const strength of [1, 0, 0.5]) {
      engine.edit((world) => world.set(1, Emitter, { strength }));
      engine.step(4);
    }
    expect(pathsIn(engine).map((path) => [path.firstTick, path.lastTick, newest(path)[3]])).toEqual(
      [
        [0, 4, 1],
        [8, 12, 0.5],
      ],
    );
  });

  test("is after a seek, and in reverse, as it was in play", async () => {
    const engine = await play("scenes/examples/particles.scene.json");
    const timeline = new Timeline(engine);
    const logs = () => JSON.stringify([pathsIn(engine), engine.world.part(Bursts).current()]);
    const played = Array.from({ length: 260 }, () => engine.step() && logs());
    for (const tick of [250, 243, 242, 241, 240, 239, 238, 100, 180, 1]) {
      timeline.seek(tick);
      expect(logs()).toBe(played[tick - 1]);
    }
  });

  test("costs a snapshot the same for any number of particles", async () => {
    const bytesAt = async (rate) => {
      const engine = await play(sceneOf({ rate }, [at(0, 0, carrier)]));
      engine.step(100);
      return new Snapshot(engine.world).byteLength;
    };
    expect(await bytesAt(1_000_000)).toBe(await bytesAt(10));
  });

  test("is resumed after a save, unlike one that begins later", async () => {
    const host = { ...nodeHost, plugins: { ...nodeHost.plugins, game } };
    const engine = await play(sceneOf({ count: 1 }, [at(0, 0, carrier)]), { host });
    engine.step(5);
    const { engine: opened } = await openGame(saveGame(engine), { host });
    opened.step();
    opened.edit((world) => world.spawn(Position, Emitter({ effect: "puff" })));
    const resumed = (each) => pathsIn(each).map(({ isResumed }) => isResumed);
    expect([resumed(engine), resumed(opened)]).toEqual([[false], [true, false]]);
  });

  test("past the limit is left out, with a warning", async () => {
    const crowd = { count: 600, ...at(0, 0, carrier) };
    const engine = await play(sceneOf({ rate: 1 }, [crowd], { trails: { tail: { life: 60 } } }));
    expect([pathsIn(engine).length, pathsIn(engine, TrailPaths).length]).toEqual([600, 582]);
    expect([...engine.world.warnings]).toEqual([expect.stringContaining("too many trails")]);
  });
});

test("the living groups are those that a count of every birth finds", () => {
  const births = { count: 0, newest: 0, age: 0 };
  for (const [period, life, duration] of [
    [0.25, 1.1, 2],
    [0.3, 0.2, 5],
    [0.125, 3, 1],
    [0.5, 1, 0],
  ]) {
    for (let age = 0.003; age < 8; age += 0.0371) {
      const born = Array.from({ length: 99 }, (_, group) => group).filter(
        (group) =>
          (group === 0 || group * period < duration) &&
          group * period <= age &&
          age - group * period < life,
      );
      findBirths(births, period, life, age, duration);
      expect(
        Array.from({ length: births.count }, (_, ago) => births.newest - ago).reverse(),
      ).toEqual(born);
    }
  }
});

test.each([
  [{}, 'particles.puff: has no particles. Give it a "count" or a "rate".'],
  [{ rate: 1, every: 1 }, "puff.every: there is no burst to repeat"],
  [{ rate: -1 }, "puff.rate: expected"],
  [{ rate: "9" }, 'puff.rate: expected a number, not "9"'],
  [{ rate: 1e6, life: 9 }, "would have 9000000 particles alive at once, and the limit is 4194304"],
  [{ count: 1, life: 61 }, "puff.life: expected at most 60, not 61"],
  [{ count: 1, life: [1, 2] }, "puff.life: expected a number or an object, not [1,2]"],
  [{ count: 1, color: "#fff" }, 'unknown key "color". Did you mean "colour"?'],
  [{ count: 1, colour: ["#fff", "red"] }, "puff.colour[1]: expected a colour"],
  [{ count: 1, blend: "additive" }, 'puff.blend: unknown choice "additive"'],
  [
    { count: 1, shape: { radius: 1, innerRadius: 2 } },
    '"innerRadius" is 2, which is more than the "radius" of 1',
  ],
  [{ count: 1, frames: "smoke" }, 'puff.frames: unknown frame "smoke"'],
  [{ count: 1, clip: "smoke" }, 'puff.clip: unknown clip "smoke"'],
  [{ count: 1, clip: "a", frames: "b" }, 'has "frames" or a "clip", not both'],
  [{ count: 1, on: ["Died", "Dyed"] }, 'puff.on[1]: unknown event "Dyed". Did you mean "Died"?'],
  [{ count: 1, on: "Won" }, "puff.on: Won does not say where it happened"],
  [{ count: 1, on: { event: "Died", at: "kind" } }, 'unknown entity field "kind"'],
  [{ count: 1, on: { event: "Died", when: { victim: 1 } } }, "cannot choose a cue"],
])("%j is refused", async (effect, message) => {
  await expect(play(sceneOf(effect))).rejects.toThrow(message);
});

test("the scene's schema describes the effects, for an editor to complete", async () => {
  const schema = JSON.stringify(
    await readSceneSchema(nodeHost, "scenes/examples/particles.scene.json"),
  );
  for (const word of ["Emitter", "innerRadius", "outward", "glow"])
    expect(schema).toContain(`"${word}"`);
});

test.each(["Emitter", "Trail"])("%s needs a Position", async (name) => {
  const scene = sceneOf({ rate: 1 }, [{ components: { [name]: {} } }]);
  await expect(play(scene)).rejects.toThrow(`${name} needs a Position`);
});
