import { defineCache, type World } from "tickloom";
import { Runs } from "./state.ts";

/** Indices of `Runs`, made when somebody asks and dropped when the list is closed up. */
interface RunIndex {
  readonly byEntity: Map<number, number[]>;
  readonly byHandle: Map<number, number>;
}

const Finder = defineCache("tween finder", (): { index?: RunIndex } => ({}));

/** An entity's running tweens. */
export function runsOf(world: World, id: number): number[] {
  const { handle, entity } = world.list(Runs).columns;
  const known = indexOf(world).byEntity.get(id) ?? [];
  return known.filter((run) => handle[run] !== 0 && entity.get(run) === id);
}

/** Undefined if it is over. */
export function runWith(world: World, wanted: number): number | undefined {
  const run = indexOf(world).byHandle.get(wanted);
  return wanted !== 0 && run !== undefined && world.list(Runs).columns.handle[run] === wanted
    ? run
    : undefined;
}

export function noteStart(world: World, run: number): void {
  const { index } = world.cache(Finder);
  if (index) enter(world, index, run);
}

export function forgetIndices(world: World): void {
  world.cache(Finder).index = undefined;
}

function indexOf(world: World): RunIndex {
  const finder = world.cache(Finder);
  if (finder.index) return finder.index;
  finder.index = { byEntity: new Map(), byHandle: new Map() };
  for (let run = 0; run < world.list(Runs).length; run++) enter(world, finder.index, run);
  return finder.index;
}

function enter(world: World, { byEntity, byHandle }: RunIndex, run: number): void {
  const { handle, entity } = world.list(Runs).columns;
  const id = entity.get(run);
  byHandle.set(handle[run], run);
  if (id === 0) return;
  if (byEntity.has(id)) byEntity.get(id)?.push(run);
  else byEntity.set(id, [run]);
}
