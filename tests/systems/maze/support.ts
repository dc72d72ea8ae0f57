import type { EntityData, EventType, Plugin, SceneData } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { Ghost, Lives, Maze, Score } from "tickloom/components/maze";
import { buildGrid, type GridData, type Placer } from "tickloom/systems/grid";
import { play } from "../../support/play.ts";

const prefabs = {
  wall: { components: { Wall: {} } },
  door: { components: { Wall: { blocks: 1 } } },
  dot: { components: { Edible: {} } },
  power: { components: { Edible: { kind: "power dot", points: 50, chaseSeconds: 10 } } },
  fruit: { components: { Edible: { kind: "fruit", points: 100, lives: 1 } } },
  hero: { components: { Hero: {}, Walker: {}, Lives: {}, Score: {}, Position: {}, Glide: {} } },
  ghost: { components: { Ghost: {}, Walker: {}, Glide: {} } },
};

const input = {
  up: ["ArrowUp"],
  right: ["ArrowRight"],
  down: ["ArrowDown"],
  left: ["ArrowLeft"],
  stickX: { analog: ["GamepadLeftX"] },
  stickY: { analog: ["GamepadLeftY"] },
};

/** No pauses and no scattering, unless a test asks for them. */
const BRISK = { readySeconds: 0, caughtSeconds: 0, endSeconds: 0, scatterSeconds: 0 };

export interface Setting {
  rules?: object;
  level?: object;
  tickRate?: number;
  seed?: number;
  plugins?: Plugin[];
  entities?: EntityData[];
}

export function sceneOf(
  grid: GridData,
  { rules, level = {}, plugins = [], ...rest }: Setting = {},
) {
  const resources = { MazeRules: { ...BRISK, ...rules }, Level: level };
  const scene = { plugins: ["maze", ...plugins], input, prefabs, resources, grid, entities: [] };
  return { ...scene, ...rest } as SceneData;
}

/** A ghost that is already on the hunt, so it may not reverse its `heading`. */
export function ghost(
  personality: string,
  heading: string,
  more: Record<string, object> = {},
  name = "ghost",
) {
  const components = {
    [personality]: {},
    ...more,
    Ghost: { mode: "hunting", ...more.Ghost },
    Walker: { heading, ...more.Walker },
  };
  return { prefab: "ghost", name, components };
}

export function tunnel(direction: string) {
  return { components: { Tunnel: { direction } } };
}

export function heroAt(place: Placer, column: number, row: number, components = {}) {
  place.spawnPointFor("hero").at(column, row);
  place.the({ prefab: "hero", components });
}

/** A map on which the builder has placed things. A dot out of play keeps the level from being won. */
export async function arena(
  width: number,
  height: number,
  write: (place: Placer) => void,
  setting: Setting = {},
) {
  const game = await level(width, height, write, setting);
  game.engine.edit((world) => world.spawn("dot"));
  return game;
}

export async function level(
  width: number,
  height: number,
  write: (place: Placer) => void,
  setting?: Setting,
) {
  const engine = await play(sceneOf(buildGrid({ width, height }, write), setting));
  const idOf = (name: string) => engine.world.named(name);
  const at = (name: string) => Object.values(engine.world.read(idOf(name), Cell));
  return {
    engine,
    idOf,
    at,
    step: (ticks = 1) => engine.step(ticks),
    /** Presses for one tick. */
    tap(control: string) {
      engine.controls.press(control);
      engine.step();
      engine.controls.release(control);
    },
    /** The next cells that something steps on, as "column,row". */
    trail(name: string, steps: number) {
      const cells: string[] = [];
      for (let ticks = 0; cells.length < steps && ticks < 100 * steps; ticks++) {
        const before = String(at(name));
        engine.step();
        if (String(at(name)) !== before) cells.push(String(at(name)));
      }
      return cells.join(" ");
    },
    heard(type: EventType) {
      const events: object[] = [];
      engine.watch(type, (event) => events.push(event));
      return events;
    },
    modeOf: (name = "ghost") => engine.world.read(idOf(name), Ghost).mode,
    get state() {
      return engine.world.resource(Maze).state;
    },
    get score() {
      return engine.world.read(idOf("hero"), Score).points;
    },
    get lives() {
      return engine.world.read(idOf("hero"), Lives).count;
    },
  };
}
