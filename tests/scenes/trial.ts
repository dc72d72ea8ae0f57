// How any scene is exercised without knowing its game. It also runs in bare JavaScript shells.
import { parse } from "jsonc-parser";
import {
  type Command,
  Engine,
  type EntityData,
  type Io,
  Random,
  readScene,
  type Scene,
  type SceneHost,
} from "tickloom";

/** An entry with a greater count is a crowd. */
const CROWD = 200;
/** Two whole words of a bitset and part of a third. */
const THINNED_CROWD = 70;
/** For a crowd whose members each bring on many entities, as the matches of a league do. */
const HANDFUL = 3;
const MOST_ENTITIES = 1000;
/** Roomy, so that a game which fills its pool as it goes does not run out. */
const LARGEST_POOL = 20_000;
/** On average. Long enough for a held key to move something, short enough to get through menus. */
const TICKS_PER_CHANGE = 6;

/** The scene with its crowds thinned, and those of the scenes that it goes on to load. */
export async function readLightened(file: string, host: SceneHost): Promise<Scene> {
  async function readFile(path: string) {
    const bytes = await (host as Required<SceneHost>).readFile(path);
    if (path === file || !path.endsWith(".scene.json")) return bytes;
    const data = parse(new TextDecoder().decode(bytes));
    const entities = data.entities.map((it) => (isHeavy(it) ? thinned(it, THINNED_CROWD) : it));
    return new TextEncoder().encode(JSON.stringify({ ...data, entities }));
  }
  return lightened(await readScene(file, { ...host, readFile }));
}

async function lightened(scene: Scene): Promise<Scene> {
  const { entities } = scene.data;
  if (!entities.some(isHeavy)) return scene;
  const thinnedTo = (count: number) =>
    scene.with({ entities: entities.map((it) => (isHeavy(it) ? thinned(it, count) : it)) });
  const lighter = await thinnedTo(THINNED_CROWD);
  return new Engine(lighter).world.entityCount > MOST_ENTITIES ? thinnedTo(HANDFUL) : lighter;
}

/** A list of values for `each` member fixes an entry's count. */
function isHeavy({ count = 1, pool, components = {} }: EntityData): boolean {
  const isLarge = count > CROWD || Number(pool) > LARGEST_POOL;
  return isLarge && !JSON.stringify(components).includes('{"each":');
}

function thinned(entry: EntityData, count: number): EntityData {
  return {
    ...entry,
    count: Number(entry.count) > CROWD ? count : entry.count,
    pool: typeof entry.pool === "number" ? Math.min(entry.pool, LARGEST_POOL) : entry.pool,
  };
}

/** A player who presses the scene's own actions at random, and answers a wait with a command too. */
export function randomPlayer(seed: number): Io {
  const random = new Random(seed);
  const held = new Set<string>();

  function valuesFor({ fields }: Command) {
    const values = Object.entries(fields).flatMap(([key, { shape, length }]) => {
      if (length !== undefined) return [];
      if (shape.kind === "enum") return [[key, random.pick(shape.names)]];
      if (shape.kind !== "number") return [];
      return [[key, Math.max(shape.min, Math.min(shape.max, random.integer(0, 3)))]];
    });
    return Object.fromEntries(values);
  }

  return {
    pollInput(engine) {
      const { controls, input, world } = engine;
      const waits = engine.status === "waiting";
      const commands = [...world.scene.catalogue.commands.values()];
      if (waits && commands.length > 0) {
        const command = random.pick(commands);
        engine.send(command, valuesFor(command));
      }
      if (input.actions.length === 0 || (!waits && !random.chance(1 / TICKS_PER_CHANGE))) return;
      const action = random.pick(input.actions);
      // Either end of an axis; a button is held at both.
      if (held.delete(action)) controls.release(action);
      else {
        held.add(action);
        controls.set(action, random.pick([-1, 1]));
      }
      if (input.binds("PointerX"))
        controls.movePointer(random.between(-100, 100), random.between(-100, 100));
    },
  };
}
