import { createEngine, definePlugin, Engine, type World } from "tickloom";
import { Ballistic } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import { bodiesScene } from "../bodies.ts";
import { samplePositions, startingBodies } from "./physics.ts";
import { COMPILED } from "./tickloom-compiled.ts";
import { COMPONENTS, type Style, systemsOf, Total } from "./tickloom-systems.ts";
import {
  CAPACITY,
  entitiesOf,
  GROUPS,
  type Library,
  resultsOf,
  type Workload,
} from "./workloads.ts";

interface Variant {
  readonly pooled: boolean;
  readonly style?: Style;
  /** As compiled systems, in place of a style. */
  readonly precision?: "f64" | "f32";
  readonly threads?: number;
}

/** A tick here is the engine's whole tick, with input, timers, events and the rest. */
export function tickloom({ pooled, style = "systems", precision, threads = 1 }: Variant): Library {
  return {
    async workload(name) {
      const plugin = definePlugin({
        name,
        components: Object.values(COMPONENTS),
        resources: [Total],
        update: precision ? COMPILED[precision][name] : systemsOf(name, style),
      });
      const engine = await createEngine({ plugins: [plugin], ...sceneOf(name, pooled) });
      engine.edit((world) => {
        const ids = world.query();
        for (const [index, values] of entitiesOf(name).entries()) {
          for (const key in values) world.set(ids[index], COMPONENTS[key], { value: values[key] });
        }
      });
      const { world } = engine;
      const valuesOf = (key: string) =>
        Array.from(world.query(COMPONENTS[key]), (id) => world.read(id, COMPONENTS[key]).value);
      return {
        tick: () => engine.step(),
        results: () => resultsOf(world.read(Total).sum, valuesOf),
      };
    },

    async bodies(count) {
      const workers = nodeThreads(threads);
      const engine = new Engine(await bodiesScene(count, { pooled }), { threads: workers });
      const ids = engine.world.query(Ballistic).slice();
      engine.edit((world) => placeBodies(world, ids));
      return {
        tick: () => engine.step(),
        results() {
          if (threads > 1 && workers.slicesByWorkers === 0) throw new Error("No worker took part.");
          return samplePositions(count, (index) => engine.world.read(ids[index], Position));
        },
      };
    },
  };
}

function sceneOf(workload: Workload, pooled: boolean) {
  const entities = GROUPS[workload].map(({ count, components }) => ({
    count,
    components: Object.fromEntries(components.map((name) => [name, {}])),
    ...(pooled && { pool: true }),
  }));
  const poolOfB = pooled && workload === "cycle" ? [{ prefab: "b", count: 0, pool: 2000 }] : [];
  const prefabs = { b: { components: { B: {} } } };
  return { capacity: CAPACITY, prefabs, entities: [...entities, ...poolOfB] };
}

function placeBodies(world: World, ids: Uint32Array): void {
  const { x, y } = world.columns(Position);
  const { x: vx, y: vy } = world.columns(Velocity);
  const { radius } = world.columns(Ballistic);
  let index = 0;
  for (const body of startingBodies(ids.length)) {
    const id = ids[index++];
    ({ x: x[id], y: y[id], vx: vx[id], vy: vy[id], radius: radius[id] } = body);
  }
}
