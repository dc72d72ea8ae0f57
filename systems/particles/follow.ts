import {
  type Component,
  cos,
  defineCheck,
  defineSystem,
  type Field,
  Not,
  type Plugin,
  type StatePart,
  sin,
  type World,
} from "tickloom";
import { OnScreen } from "tickloom/components/graphics";
import { Parallax } from "tickloom/components/layers";
import { Position, Rotation } from "tickloom/components/motion";
import type { SOURCE_FIELDS } from "../../components/particles/written.ts";
import { parallaxOf } from "../layers/inherited.ts";
import { extend, type Paths, POINT_SIZE } from "./paths.ts";
import { IN_WORLD, spaceOf } from "./variation.ts";

type SourceFields = typeof SOURCE_FIELDS & { readonly effect: Field<string | null, Uint16Array> };

export interface Following {
  readonly name: string;
  readonly source: Component<SourceFields>;
  readonly paths: StatePart<Paths>;
  /** Seconds for which what the effect with this code leaves can show. */
  lifeOf(world: World, effect: number): number;
  /** By id, an angle of the source's own. */
  anglesIn?(world: World): Float32Array;
}

const point = new Float32Array(POINT_SIZE);

/** The parts of a plugin that note, in each tick, where the entities with `source` have got to. */
export function follow(
  following: Following,
): Required<Pick<Plugin, "checks" | "setup" | "present">> {
  const { name, source, paths: part } = following;
  const begin = defineSystem({
    name,
    presentation: true,
    run(world) {
      world.part(part).isUnbroken = true;
    },
  });
  const note = defineSystem({
    name,
    presentation: true,
    run(world) {
      const paths = world.part(part);
      if (world.query(source, Position).length > 0) extendPaths(world, paths, following);
      paths.endTick();
    },
  });
  const isPlaced = defineCheck(source, (world, places) => {
    const [id] = world.query(source, Not(Position));
    if (id) places.entity(id).report(`${source.name} needs a Position. Add "Position": {}.`);
  });
  return { checks: [isPlaced], setup: [begin], present: [note] };
}

function extendPaths(world: World, paths: Paths, { source, lifeOf, anglesIn }: Following): void {
  const { tick } = world;
  const { effect, strength, x, y, tint, scale } = world.columns(source);
  const position = world.columns(Position);
  const ownAngles = anglesIn?.(world);
  const angles =
    world.query(source, Rotation).length > 0 ? world.columns(Rotation).angle : undefined;
  const anyOnScreen = world.query(source, OnScreen).length > 0;
  const mayScroll = world.scene.catalogue.components.has(Parallax.name);
  for (const id of world.query(source, Position)) {
    const code = effect[id];
    if (code === 0 || !(strength[id] > 0)) continue;
    const path = paths.find(id, code) ?? paths.begin(id, code, lifeOf(world, code));
    if (!path) continue;
    const angle = angles && world.has(id, Rotation) ? angles[id] : 0;
    const turns = angle !== 0 && (x[id] !== 0 || y[id] !== 0);
    const cosine = turns ? cos(angle) : 1;
    const sine = turns ? sin(angle) : 0;
    point[0] = position.x[id] + x[id] * cosine - y[id] * sine;
    point[1] = position.y[id] + x[id] * sine + y[id] * cosine;
    point[2] = ownAngles ? angle + ownAngles[id] : 0;
    point[3] = strength[id];
    extend(path, tick, point);
    // Signed, so that it is a small integer and not an object on the heap.
    path.tint = tint[id] | 0;
    path.scale = scale[id];
    path.space = anyOnScreen ? spaceOf(world, id) : IN_WORLD;
    if (mayScroll) path.parallax = parallaxOf(world, id, path.parallax);
  }
}
