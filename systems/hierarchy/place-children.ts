import { cos, defineCache, defineSystem, type IdList, sin, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { Lineage } from "./lineage.ts";

/** Angle and scale by id, which a child passes on even if it has no Rotation or Scale itself. */
const Scratch = defineCache("hierarchy", (world) => {
  const lineage = new Lineage(world);
  return {
    lineage,
    refuse(member: number): never {
      throw new Error(lineage.describeCycle(member));
    },
    angle: new Float32Array(world.idLimit),
    scaleX: new Float32Array(world.idLimit),
    scaleY: new Float32Array(world.idLimit),
  };
});

export const placeChildren = defineSystem({
  name: "placeChildren",
  when: (world) => world.query(Parent).length > 0,
  run: (world) => place(world, world.query(Parent), always),
});

/** At once, since children that are created are in no query until their hooks have run. */
export function placeFamily(world: World, ids: readonly number[]): void {
  const family = new Set(ids);
  place(world, Uint32Array.from(ids), (id) => family.has(id));
}

type IsDue = (id: number) => boolean;
const always: IsDue = () => true;
const never: IsDue = () => false;

/** Positions by id. */
interface Places {
  readonly x: Float32Array;
  readonly y: Float32Array;
}

/** Puts in place those of `children` and their ancestors that are due. */
export function place(world: World, children: IdList, isDue: IsDue): void {
  const { lineage, refuse } = world.cache(Scratch);
  lineage.sort(children, refuse);
  turnAndScale(world, isDue);
  offset(world, isDue, world.columns(Position));
}

/** Writes to `places` where `place` would put them all, and gives their lineage. Nothing moves. */
export function foreseePlaces(world: World, children: IdList, places: Places): Lineage {
  const { lineage, refuse } = world.cache(Scratch);
  const { x, y } = world.columns(Position);
  lineage.sort(children, refuse);
  for (let index = 0; index < lineage.length; index++) {
    const id = lineage.order[index];
    places.x[id] = x[id];
    places.y[id] = y[id];
  }
  turnAndScale(world, never);
  offset(world, always, places);
  return lineage;
}

function turnAndScale(world: World, isDue: IsDue): void {
  const { lineage, angle, scaleX, scaleY } = world.cache(Scratch);
  const local = world.columns(Parent);
  const rotation = world.columns(Rotation);
  const scale = world.columns(Scale);
  for (let index = 0; index < lineage.length; index++) {
    const id = lineage.order[index];
    const parent = lineage.parentOf(id);
    const hasRotation = world.has(id, Rotation);
    const hasScale = world.has(id, Scale);
    if (parent === 0) {
      angle[id] = hasRotation ? rotation.angle[id] : 0;
      scaleX[id] = hasScale ? scale.x[id] : 1;
      scaleY[id] = hasScale ? scale.y[id] : 1;
      continue;
    }
    // In a mirror, turns go the other way.
    const way = scaleX[parent] * scaleY[parent] < 0 ? -1 : 1;
    angle[id] = angle[parent] + way * local.angle[id];
    scaleX[id] = scaleX[parent] * local.scaleX[id];
    scaleY[id] = scaleY[parent] * local.scaleY[id];
    if (!isDue(id)) continue;
    if (hasRotation) rotation.angle[id] = angle[id];
    if (hasScale) {
      scale.x[id] = scaleX[id];
      scale.y[id] = scaleY[id];
    }
  }
}

function offset(world: World, isDue: IsDue, { x, y }: Places): void {
  const { lineage, angle, scaleX, scaleY } = world.cache(Scratch);
  const local = world.columns(Parent);
  for (let index = 0; index < lineage.length; index++) {
    const id = lineage.order[index];
    const parent = lineage.parentOf(id);
    if (parent === 0 || !isDue(id)) continue;
    if (!world.has(id, Position) || !world.has(parent, Position)) continue;
    const along = local.x[id] * scaleX[parent];
    const across = local.y[id] * scaleY[parent];
    const turn = angle[parent];
    const cosine = turn === 0 ? 1 : cos(turn);
    const sine = turn === 0 ? 0 : sin(turn);
    x[id] = x[parent] + along * cosine - across * sine;
    y[id] = y[parent] + along * sine + across * cosine;
  }
}
