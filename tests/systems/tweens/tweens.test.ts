import {
  array,
  defineComponent,
  defineEvent,
  definePlugin,
  easings,
  entity,
  f32,
  f64,
  hashWorld,
  openGame,
  saveGame,
  Timeline,
  u8,
  type World,
  watch,
} from "tickloom";
import { Camera, Circle, Sprite } from "tickloom/components/graphics";
import { Position, Scale } from "tickloom/components/motion";
import { Tween, TweenEnded, Tweening } from "tickloom/components/tweens";
import { nodeHost } from "tickloom/io/node";
import {
  cancelTween,
  cancelTweens,
  isTweening,
  type TweenOptions,
  tween,
  tweens,
} from "tickloom/systems/tweens";
import { describe, expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const Stats = defineComponent("Stats", { level: u8(), wheels: array(f32(), 3), exact: f64() });
const Opened = defineEvent("Opened", { entity: entity() });
const ID = 1;
const x = (value: number) => Position({ x: value });

/** One entity, in a scene of ten ticks a second. */
async function stage(keys: object = {}, components: object = {}) {
  const heard: object[] = [];
  const hear = (world: World, event: { entity: number }) =>
    heard.push({ tick: world.tick, alive: world.alive(event.entity), ...event });
  const rules = definePlugin({
    name: "rules",
    requires: [tweens],
    components: [Stats],
    events: [Opened],
    watchers: [watch(TweenEnded, hear), watch(Opened, hear)],
  });
  const entities = [
    { components: { Position: {}, Circle: {}, Sprite: {}, Stats: {}, ...components } },
  ];
  const engine = await play({ plugins: [rules], tickRate: 10, entities, ...keys });
  const trace = <Value>(ticks: number, read: (world: World) => Value) =>
    Array.from({ length: ticks }, () => {
      engine.step();
      return read(engine.world);
    });
  return {
    engine,
    heard,
    trace,
    xs: (ticks: number) =>
      trace(ticks, (world) => Math.round(world.get(ID, Position).x * 1000) / 1000),
    start(options: TweenOptions | string) {
      let handle = 0;
      engine.edit((world) => (handle = tween(world, ID, options)));
      return handle;
    },
  };
}

describe("timing", () => {
  const go = { to: x(4), seconds: 0.2 };
  test.each<[string, TweenOptions, number[]]>([
    ["to", { to: x(4), seconds: 0.4 }, [1, 2, 3, 4, 4]],
    ["from", { from: x(4), seconds: 0.2 }, [2, 0, 0]],
    ["an easing", { to: x(16), seconds: 0.4, ease: "quadIn" }, [1, 4, 9, 16]],
    ["no time", { to: x(4), seconds: 0 }, [4, 4]],
    ["a delay, once", { ...go, from: x(2), delay: 0.2, repeat: 1 }, [2, 2, 3, 4, 3, 4, 4]],
    ["repeat", { ...go, repeat: 1 }, [2, 4, 2, 4, 4]],
    ["yoyo", { ...go, yoyo: true, repeat: 1 }, [2, 4, 2, 0, 2, 4, 2, 0, 0]],
    ["by, repeated", { by: x(4), seconds: 0.2, repeat: 1 }, [2, 4, 6, 8, 8]],
    [
      "steps and a wait",
      { steps: [go, { seconds: 0.1 }, { to: x(10), seconds: 0.2 }] },
      [2, 4, 4, 7, 10, 10],
    ],
    [
      "steps, there and back",
      { steps: [go, { by: x(6), seconds: 0.2 }], yoyo: true },
      [2, 4, 7, 10, 7, 4, 2, 0, 0],
    ],
    ["steps, repeated", { steps: [{ seconds: 0.1 }, go], repeat: 1 }, [0, 2, 4, 0, 2, 4]],
    [
      "steps by, repeated",
      { steps: [{ by: x(1) }, { by: x(10) }], seconds: 0.1, repeat: 1 },
      [1, 11, 12, 22],
    ],
    [
      "steps together",
      {
        steps: [
          { to: Scale({ x: 2 }), seconds: 1 },
          { ...go, together: true, delay: 0.1 },
        ],
      },
      [0, 2, 4],
    ],
  ])("%s", async (_, options, expected) => {
    const { start, xs } = await stage();
    start(options);
    expect(xs(expected.length)).toEqual(expected);
  });

  test("an endless bob does not drift", async () => {
    const { start, engine } = await stage({}, { Position: { x: 0.1 } });
    start({ by: x(1234.567), seconds: 0.7, ease: "sineInOut", yoyo: true, repeat: "forever" });
    engine.step(14 * 500);
    expect(engine.get(ID, Position).x).toBe(Math.fround(0.1));
  });

  test("a pause holds a tween, unless it ignores that, and so does disabling its entity", async () => {
    const { start, engine } = await stage();
    start({ to: x(10), seconds: 1 });
    start({ to: Position({ y: 10 }), seconds: 1, ignoresPause: true });
    engine.edit((world) => (world.resource(Tweening).paused = true));
    engine.step(2);
    engine.edit((world) => world.disable(ID));
    engine.step(2);
    expect(engine.world.read(ID, Position)).toEqual({ x: 0, y: 2 });
  });
});

test("each easing goes from 0 to 1, and matches the published formulas", () => {
  for (const ease of Object.values(easings)) {
    expect([ease(0), ease(1)]).toEqual([0, 1]);
    expect(ease(1e-9)).toBeCloseTo(0, 3);
    expect(ease(1 - 1e-9)).toBeCloseTo(1, 3);
  }
  expect(easings.bounceOut(0.5)).toBeCloseTo(0.765625, 12);
  expect(easings.bounceOut(0.9)).toBeCloseTo(7.5625 * (0.9 - 2.25 / 2.75) ** 2 + 0.9375, 12);
  expect(easings.backIn(0.5)).toBeCloseTo(-0.0876975, 12);
  expect(easings.elasticOut(0.25)).toBeCloseTo(
    2 ** -2.5 * Math.sin((1.75 * 2 * Math.PI) / 3) + 1,
    2,
  );
  expect(easings.sineInOut(0.25)).toBeCloseTo((1 - Math.cos(Math.PI / 4)) / 2, 12);
});

describe("fields", () => {
  test("a whole number is rounded, and an overshoot stays within the field's limits", async () => {
    const { start, trace } = await stage({}, { Sprite: { opacity: 0 } });
    start({ to: [Stats({ level: 255 }), Sprite({ opacity: 1 })], seconds: 0.4, ease: "backOut" });
    const seen = trace(4, (world) => [
      world.get(ID, Stats).level,
      world.get(ID, Sprite).opacity <= 1,
    ]);
    expect(seen).toEqual([208, 255, 255, 255].map((level) => [level, true]));
  });

  test("colours, arrays and doubles end exactly, and a Scale is added", async () => {
    const { start, trace } = await stage({}, { Stats: { exact: 0.7 } });
    start({
      to: [Circle({ colour: "#0000ff00" }), Stats({ wheels: [2, 4], exact: 0.1 }), Scale({ y: 3 })],
      seconds: 0.2,
    });
    const [half, end] = trace(2, (world) => ({
      ...world.read(ID, Stats),
      ...world.read(ID, Circle),
      ...world.read(ID, Scale),
    }));
    expect(half).toMatchObject({ colour: "#8080ff80", wheels: [1, 2, 0], y: 2 });
    expect(end).toMatchObject({ colour: "#0000ff00", wheels: [2, 4, 0], exact: 0.1 });
  });

  test("a resource's fields move, and one with no limit jumps", async () => {
    const { engine } = await stage();
    engine.edit((world) => tween(world, Camera, { to: { zoom: 3, left: -5000 }, seconds: 0.2 }));
    engine.step();
    expect(engine.world.read(Camera)).toMatchObject({ zoom: 2, left: -5000 });
  });
});

describe("two tweens on one field", () => {
  test("the newer takes over when it begins, and an older one left with nothing is cancelled", async () => {
    const { start, xs, heard } = await stage();
    start({ to: x(10), seconds: 1, despawn: true });
    const newer = start({ to: x(-1), seconds: 0.2, delay: 0.2 });
    expect(xs(12)).toEqual([1, 2, 1, ...Array(9).fill(-1)]);
    expect(heard).toMatchObject([{ handle: newer }]);
  });

  test("the older keeps its other fields, and its later steps do not take the field back", async () => {
    const { start, engine, heard } = await stage();
    start({ steps: [{ to: Position({ y: 5 }) }, { to: x(10) }] });
    start({ to: x(-1), seconds: 0.1 });
    engine.step(10);
    expect(engine.world.read(ID, Position)).toEqual({ x: -1, y: 5 });
    expect(heard).toHaveLength(2);
  });

  test("relative ones add up, with each other and with the game's own moves", async () => {
    const { start, engine, xs } = await stage();
    start({ by: x(4), seconds: 0.4 });
    start({ by: x(40), seconds: 0.4 });
    expect(xs(2)).toEqual([11, 22]);
    engine.edit((world) => (world.get(ID, Position).x += 100));
    expect(xs(2)).toEqual([133, 144]);
  });
});

describe("ends", () => {
  test("the events come at the last tick, while the entity is still there", async () => {
    const { start, engine, heard } = await stage({
      tweens: { open: { emit: "Opened", despawn: true } },
    });
    const handle = start("open");
    engine.step(3);
    const common = { tick: 3, alive: true, entity: ID };
    expect(heard).toEqual([{ ...common, name: "open", handle }, common]);
    expect(engine.world.alive(ID)).toBe(false);
  });

  test("a cancelled tween stays where it is, and says nothing", async () => {
    const { start, engine, heard } = await stage();
    const handle = start({ to: x(10), seconds: 1 });
    start({ to: Position({ y: 10 }), seconds: 1 });
    engine.step(2);
    expect(() => cancelTween(engine.world, handle)).toThrow("cannot change between ticks");
    engine.edit((world) => cancelTween(world, handle));
    engine.step(2);
    expect(isTweening(engine.world, ID)).toBe(true);
    engine.edit((world) => cancelTweens(world, ID));
    expect(isTweening(engine.world, ID)).toBe(false);
    engine.step(10);
    expect([engine.world.read(ID, Position), heard]).toEqual([{ x: 2, y: 4 }, []]);
  });

  test("a tween dies with its entity, and leaves the next owner of the id alone", async () => {
    const { start, engine, heard, xs } = await stage();
    start({ to: x(10) });
    engine.edit((world) => world.despawn(ID));
    expect(start({ to: x(10) })).toBe(0);
    engine.edit((world) => world.spawn(x(7)));
    expect([xs(4), heard]).toEqual([[7, 7, 7, 7], []]);
  });
});

describe("in a scene", () => {
  const keys = {
    tweens: {
      slide: { from: { Position: { x: 4 } }, seconds: 0.4 },
      spin: { by: { Rotation: { angle: 1 } }, repeat: "forever" },
    },
  };

  test("a Tween plays its list, and shows what is still playing", async () => {
    const { engine, xs } = await stage(keys, {
      Tween: { play: ["slide", "spin"], delay: 0.1, speed: 2 },
    });
    expect(engine.get(ID, Position).x).toBe(4);
    expect(xs(3)).toEqual([4, 2, 0]);
    expect(engine.world.read(ID, Tween).play).toEqual(["spin"]);
    engine.edit((world) => world.set(ID, Tween, { play: ["slide"], delay: 0 }));
    expect(xs(2)).toEqual([2, 0]);
    expect(isTweening(engine.world, ID)).toBe(false);
  });

  test("taking the Tween away cancels what it played", async () => {
    const { engine, xs } = await stage(keys, { Tween: { play: ["slide"] } });
    engine.step();
    engine.edit((world) => world.remove(ID, Tween));
    expect(xs(2)).toEqual([3, 3]);
  });

  test("tweens in flight rewind, and go on from a save", async () => {
    const crowd = {
      count: 50,
      components: { Position: {}, Tween: { play: ["slide", "spin"], delay: { between: [0, 3] } } },
    };
    const engine = await play({ ...keys, plugins: ["tweens"], entities: [crowd] });
    const timeline = new Timeline(engine);
    engine.step(130);
    const saved = saveGame(engine);
    engine.step(100);
    const hash = hashWorld(engine.world);
    timeline.seek(10);
    expect(hashWorld(engine.world)).not.toBe(hash);
    timeline.seek(230);
    expect(hashWorld(engine.world)).toBe(hash);
    const opened = await openGame(saved, { host: nodeHost });
    opened.engine.step(100);
    expect(hashWorld(opened.engine.world)).toBe(hash);
  });

  test.each([
    [
      { to: { Positon: { x: 1 } } },
      'tweens.a.to.Positon: unknown component "Positon". Did you mean "Position"?',
    ],
    [
      { steps: [{ from: { Sprite: { opacty: 1 } } }] },
      'tweens.a.steps[0].from.Sprite.opacty: unknown field "opacty". Did you mean "opacity"?',
    ],
    [{ to: { Sprite: { opacity: 2 } } }, "expected a number from 0 to 1, not 2."],
    [{ to: { Sprite: { flipX: true } } }, "only a number or a colour can be tweened"],
    [{ by: { Sprite: { tint: "#fff" } } }, "a colour has no distance"],
    [{ by: { Position: { x: 1 } }, to: { Position: { x: 1 } } }, 'takes no "from" or "to"'],
    [{ steps: [{}], to: { Position: { x: 1 } } }, "Make it a step"],
    [{ ease: "quadout" }, 'Did you mean "quadOut"?'],
    [{ emit: "TweenEnd" }, 'Did you mean "TweenEnded"?'],
    [
      { to: { Circle: { radius: 1 } } },
      'entities[0]: the tween "a" cannot tween Circle.radius, since entity 1 has no Circle.',
    ],
  ])("%j is refused, with its place", async (a, message) => {
    const scene = {
      plugins: ["tweens"],
      tweens: { a },
      entities: [{ components: { Position: {}, Sprite: {}, Tween: { play: ["a"] } } }],
    };
    const loading = play("a.scene.json", { host: hostWith({ "a.scene.json": scene }) });
    await expect(loading).rejects.toThrow(message);
    await expect(loading).rejects.toThrow(/^a\.scene\.json:1:\d+/);
  });
});

test.each([
  [{ to: Position({ z: 1 } as never) }, 'tween: to.Position.z: unknown field "z"'],
  [{ to: x(Number.NaN) }, "tween: to.Position.x: expected a number"],
  [{ second: 1 }, 'Did you mean "seconds"?'],
  [{ seconds: -1 }, "tween: seconds: expected at least 0, not -1."],
  [{ to: Tween({ delay: 1 }) }, "entity 1 has no Tween"],
  ["nothing", 'unknown row "nothing"'],
])("in code, %j is refused", async (options, message) => {
  const { start } = await stage();
  expect(() => start(options as TweenOptions)).toThrow(message);
});

test("a scene without the plugin is told to add it", async () => {
  const engine = await play({ entities: [{ components: { Position: {} } }] });
  expect(() => engine.edit((world) => tween(world, ID, { to: x(1) }))).toThrow(
    'lacks the plugin "tweens"',
  );
});
