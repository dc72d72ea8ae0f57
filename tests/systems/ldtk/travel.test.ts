import {
  createEngine,
  defineComponent,
  definePlugin,
  defineSystem,
  type Engine,
  entity as entityField,
  f32,
  hashWorld,
  openGame,
  readScene,
  replayRecording,
  saveGame,
  saveRecording,
  Timeline,
  u32,
  verifyRun,
  type World,
} from "tickloom";
import { Camera, Sprite } from "tickloom/components/graphics";
import { Cell } from "tickloom/components/grid";
import { LdtkObject, Traveller } from "tickloom/components/ldtk";
import { Light } from "tickloom/components/lights";
import { Position, Velocity } from "tickloom/components/motion";
import {
  currentLevel,
  despawnForGood,
  forgetDespawned,
  levelAt,
  travelTo,
  travelToPoint,
} from "tickloom/systems/ldtk";
import { describe, expect, test } from "vitest";
import {
  entities,
  entity,
  fields,
  hostOf,
  intGrid,
  level,
  playProject,
  project,
  rect,
  type Setting,
} from "./support.ts";

const Hero = defineComponent("Hero", { steps: u32(), range: f32(Infinity), pet: entityField() });
const countSteps = defineSystem({
  name: "countSteps",
  run(world) {
    for (const id of world.query(Hero)) world.get(id, Hero).steps++;
  },
});
const heroes = definePlugin({ name: "heroes", components: [Hero], late: [countSteps] });

const hero = (x: number, y: number) =>
  entity("Hero", x, y, { __tile: rect(0, 0), definition: { tileRect: rect(0, 0) } });
/** West and East touch, and East lies 8 lower. Attic is over West. */
const WORLD = project(
  [
    level("West", [entities([hero(40, 8), entity("Coin", 0, 0)]), intGrid([[0]])], {
      worldX: 100,
      worldY: 0,
    }),
    level("East", [entities([entity("Coin", 32, 0)]), intGrid([[0]])], { worldX: 164, worldY: 8 }),
    level("Attic", [entities([hero(0, 0), entity("Coin", 32, 16)])], {
      worldX: 100,
      worldY: 0,
      worldDepth: 1,
    }),
  ],
  { worldLayout: "Free" },
);

/** The hero walks east, 4 pixels in a tick. */
function gameHost({ options, scene }: Setting = {}) {
  const moves = { Position: {}, Velocity: { x: 240 }, Body: {}, Collider: {} };
  const prefabs = {
    hero: { components: { Hero: {}, Traveller: {}, Light: { radius: 9 }, ...moves } },
    pet: { components: { Traveller: { prefab: "pet" }, Position: {} } },
    coin: {},
  };
  const plugins = ["ldtk", "collision", "lights", "heroes"];
  const host = hostOf(WORLD, { options, scene: { plugins, prefabs, ...scene } });
  return { ...host, plugins: { ...host.plugins, heroes } };
}
const start = (setting?: Setting) => createEngine("game.scene.json", { host: gameHost(setting) });

async function act(engine: Engine, change: (world: World) => void) {
  engine.edit(change);
  await engine.advance(0);
}

function whereIs({ world }: Engine) {
  const { x, y } = world.read(world.only(Hero), Position);
  return `${currentLevel(world).name} ${Math.round(x)},${Math.round(y)}`;
}

describe("a traveller", () => {
  test("walks into the next level as it was at the end of the tick", async () => {
    const engine = await start();
    await engine.advance(3);
    expect(whereIs(engine)).toBe("West 60,-16");
    await engine.advance(3);
    expect(whereIs(engine)).toBe("East 8,-8");
    const { world } = engine;
    const id = world.named("Hero");
    expect(world.read(id, Hero)).toEqual({ steps: 6, range: Infinity, pet: 0 });
    expect([world.read(id, Sprite).frame, world.read(id, Light).radius]).toEqual([
      "world/Cave/0",
      9,
    ]);
    expect(levelAt(world, -1, 0)).toMatchObject({ name: "West", left: -64, top: 8 });
  });

  test("that walks back takes the place of the level's own", async () => {
    const engine = await start();
    await engine.advance(6);
    await act(engine, (world) => world.set(world.only(Hero), Velocity, { x: -240 }));
    await engine.advance(4);
    expect(whereIs(engine)).toBe("West 56,-16");
    expect(engine.world.read(engine.world.only(Hero), Hero).steps).toBe(10);
  });

  test("stays where no level is", async () => {
    const engine = await start({
      options: { level: "East" },
      scene: { entities: [{ prefab: "hero" }] },
    });
    await engine.advance(30);
    expect(whereIs(engine)).toBe("East 120,0");
  });

  test("takes the others along, and still refers to them", async () => {
    const engine = await start();
    await act(engine, (world) => world.set(world.only(Hero), Hero, { pet: world.spawn("pet") }));
    await engine.advance(6);
    const { world } = engine;
    expect(world.query(Traveller)).toHaveLength(2);
    expect(world.read(world.read(world.only(Hero), Hero).pet, Traveller).prefab).toBe("pet");
  });

  test.each([
    ["Attic", "Attic 8,-8"],
    ["East", "East 48,-16"],
    ["Attic#Coin-32-16", "Attic 40,-24"],
    ["West#Coin-0-0", "West 8,-8"],
  ])("goes to %s", async (place, expected) => {
    const engine = await start();
    await act(engine, (world) => travelTo(world, place));
    expect(whereIs(engine)).toBe(expected);
  });

  test("is left behind by a plain load, and refused a level that is not there", async () => {
    const engine = await start();
    await act(engine, (world) => world.loadScene("#East"));
    expect([currentLevel(engine.world).name, engine.world.query(Hero).length]).toEqual(["East", 0]);
    expect(() => engine.edit((world) => travelTo(world, "Atic"))).toThrow('Did you mean "Attic"?');
  });

  test("on a grid arrives in the cell under the point", async () => {
    const prefabs = { hero: { components: { Hero: {}, Traveller: {} } }, coin: {} };
    const engine = await start({
      options: { grid: true },
      scene: { plugins: ["grid", "ldtk", "heroes"], prefabs },
    });
    await act(engine, (world) =>
      expect([travelToPoint(world, 500, 0), travelToPoint(world, 90, -30)]).toEqual([false, true]),
    );
    await engine.advance(1);
    expect(engine.world.read(engine.world.only(Hero), Cell)).toEqual({ column: 1, row: 1 });
    expect(whereIs(engine)).toBe("East 24,-24");
  });

  test("among levels that are loaded together only changes which is the present one", async () => {
    const engine = await start({ options: { together: true } });
    const { world } = engine;
    expect(world.read(Camera)).toMatchObject({ x: 64, y: -20, width: 128, height: 40 });
    await engine.advance(6);
    expect([engine.world === world, whereIs(engine)]).toEqual([true, "East 72,-16"]);
    const iids = Array.from(world.query(LdtkObject), (id) => world.read(id, LdtkObject).iid);
    expect(iids).toEqual(["Hero-40-8", "Coin-0-0", "Coin-32-0"]);
  });

  test("also leaves a scene that was given as data", async () => {
    const host = gameHost();
    const data = JSON.parse(new TextDecoder().decode(await host.readFile?.("game.scene.json")));
    const engine = await createEngine(data, { host });
    const timeline = new Timeline(engine);
    await engine.advance(6);
    expect(whereIs(engine)).toBe("East 8,-8");
    expect((await replayRecording(saveRecording(timeline), { host })).mismatch).toBeUndefined();
  });
});

test("what is despawned for good stays away until it is forgotten", async () => {
  const engine = await start();
  await act(engine, (world) => despawnForGood(world, world.named("Coin")));
  await act(engine, (world) => travelTo(world, "West"));
  expect(engine.world.named("Coin")).toBe(0);
  await act(engine, forgetDespawned);
  await act(engine, (world) => travelTo(world, "West"));
  expect(engine.world.named("Coin")).not.toBe(0);
});

describe("a walk between levels", () => {
  test("rewinds, and goes the same way again", async () => {
    const engine = await start();
    const timeline = new Timeline(engine);
    await engine.advance(8);
    const hash = hashWorld(engine.world);
    timeline.seek(2);
    expect(whereIs(engine)).toBe("West 56,-16");
    timeline.seek(8);
    expect(hashWorld(engine.world)).toBe(hash);
  });

  test("keeps the state rule", async () => {
    const scene = await readScene("game.scene.json", gameHost());
    const { engine, divergence } = await verifyRun(scene, { ticks: 8 });
    expect([divergence, whereIs(engine)]).toEqual([undefined, "East 16,-8"]);
  });

  test("replays with none of the project's files", async () => {
    const engine = await start();
    const timeline = new Timeline(engine);
    await engine.advance(8);
    const host = { ...gameHost(), readFile: undefined };
    const replay = await replayRecording(saveRecording(timeline), { host });
    expect([replay.mismatch, whereIs(replay.engine)]).toEqual([undefined, "East 16,-8"]);
  });

  test.each([false, true])("goes on from a save, with latestScene: %s", async (latestScene) => {
    const first = await start();
    await first.advance(6);
    const { engine, unplaced } = await openGame(saveGame(first), { host: gameHost(), latestScene });
    expect([whereIs(engine), engine.world.scene.fragment, unplaced]).toEqual([
      "East 8,-8",
      "East",
      [],
    ]);
    await act(engine, (world) => travelTo(world, "Attic"));
    expect(whereIs(engine)).toBe("Attic 8,-8");
  });
});

describe("levels", () => {
  const nameOf = async (data: object, setting?: Setting) =>
    currentLevel((await playProject(data, setting)).world).name;
  const worlds = project([], {
    worlds: [
      {
        identifier: "Land",
        worldLayout: "LinearVertical",
        levels: [level("Gate", []), level("Hall", [])],
      },
      {
        identifier: "Sea",
        worldLayout: "GridVania",
        levels: [level("Reef", []), level("Gate", [], { iid: "g", worldX: 64 })],
      },
    ],
  });

  test.each([
    [{}, "Land/Gate"],
    [{ level: "Reef" }, "Reef"],
    [{ level: "iid-Hall" }, "Hall"],
    [{ level: "Sea/Gate" }, "Sea/Gate"],
    [{ world: "Sea" }, "Reef"],
    [{ world: "Sea", level: "Gate" }, "Sea/Gate"],
  ])("of several worlds are chosen by %j", async (options, name) => {
    expect(await nameOf(worlds, { options })).toBe(name);
  });

  test("of a linear world lie end to end, apart from other worlds'", async () => {
    const { world } = await playProject(worlds);
    expect([levelAt(world, 5, -40)?.name, levelAt(world, 70, -5)]).toEqual(["Hall", undefined]);
    expect(world.scene.fragments).toEqual(["Land/Gate", "Hall", "Reef", "Sea/Gate"]);
    expect((await readScene("game.scene.json#Sea/Gate", hostOf(worlds))).fragment).toBe("Sea/Gate");
  });

  test("in files of their own are read only when they are loaded", async () => {
    const whole = level("B", [intGrid([[1]])], fields({ title: ["String", "Bee"] }));
    const heads = ["A", "B"].map((name) =>
      level(name, null, { externalRelPath: `world/${name}.ldtkl` }),
    );
    const data = { ...project([whole]), levels: heads };
    const files = { "maps/world/B.ldtkl": whole };
    const { world } = await playProject(data, {
      options: { project: "maps/world.ldtk", level: "B" },
      files,
    });
    expect(world.query(Sprite)).toHaveLength(1);
  });
});
