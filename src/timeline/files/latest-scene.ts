import { valueProblem } from "../../ecs/check-value.ts";
import { FIRST_POOL_ID, Ids, type PoolPlan } from "../../ecs/ids.ts";
import type { WorldLayout } from "../../ecs/state.ts";
import { RESOURCE_ID } from "../../ecs/store.ts";
import type { World } from "../../runtime/world.ts";
import { compileScene } from "../../scene/compile.ts";
import { Problems } from "../../scene/problems.ts";
import type { Scene } from "../../scene/scene.ts";
import { livingIn, type SavedState } from "./saved-state.ts";

/**
 * Today's scene, made to hold a save's entities. Each keeps its id, since a state part or a plain
 * number may hold that. Where today's pools would give those ids to others, an extra pool that
 * nothing spawns into goes before them. The scene's data says so, and so do later files.
 */
export async function fitScene(
  today: Scene,
  saved: SavedState,
  unplaced: string[],
): Promise<Scene> {
  const { data } = saved.scene;
  const source = { file: today.path, value: { ...data, plugins: today.data.plugins } };
  // Only its layout is wanted, so what today's plugins make of its values is no loss.
  const ignored = new Problems(Infinity);
  const old = await compileScene(today.library, source, ignored, {
    known: today.listing,
    lenient: true,
  });
  noteRemoved(old, today, unplaced);

  const living = livingIn(saved)?.ids ?? new Uint32Array();
  const { extra, plain } = roomFor(living, old.layout, today.layout);
  const todaysPlain = plainRoom(today.layout);
  if (extra === 0 && plain === todaysPlain) return today;
  if (plain > todaysPlain) {
    unplaced.push(
      `the lower capacity: the room outside pools stays at ${plain}, for saved entities`,
    );
  }
  const outside = living.filter((id) => id >= FIRST_POOL_ID && id < FIRST_POOL_ID + extra).length;
  if (outside > 0) {
    unplaced.push(
      `the places in today's pools of ${outside} saved entities, which live on beside them`,
    );
  }
  const { entities } = today.data;
  return today.with({
    capacity: today.layout.capacity + extra + plain - todaysPlain,
    entities: extra > 0 ? [{ count: 0, pool: extra }, ...entities] : entities,
  });
}

/** Gives a resource's field that the save lacks what today's scene writes for it. */
export function fillNewResources(world: World, saved: SavedState, unplaced: string[]): void {
  for (const [resource, values] of world.scene.population.resources) {
    const { name, fields } = resource;
    const { columns = [] } = saved.stores.find((store) => store.name === name) ?? {};
    for (const [key, written] of Object.entries(values)) {
      if (columns.some(({ field }) => field.key === key)) continue;
      const toId = (entity: unknown) => (typeof entity === "string" ? world.named(entity) : 0);
      const isEntity = fields[key].shape.kind === "entity";
      const value = !isEntity
        ? written
        : Array.isArray(written)
          ? written.map(toId)
          : toId(written);
      if (valueProblem(fields[key], value))
        unplaced.push(`the scene's random value for ${name}.${key}`);
      else world.state.store(resource).column(key).write(RESOURCE_ID, value);
    }
  }
}

function noteRemoved(old: Scene, today: Scene, unplaced: string[]): void {
  for (const name of old.prefabs.keys()) {
    if (!today.prefabs.has(name)) unplaced.push(`the prefab ${name}`);
  }
  for (const [name, rows = {}] of Object.entries(old.data.tables ?? {})) {
    const kept = today.data.tables?.[name] ?? {};
    for (const row of Object.keys(rows)) {
      if (!Object.hasOwn(kept, row)) unplaced.push(`the row ${row} of the table ${name}`);
    }
  }
  if (old.tickRate !== today.tickRate) {
    unplaced.push(`the tick rate of ${old.tickRate}, which is now ${today.tickRate}`);
  }
}

/** The least change to today's layout that leaves each of `living` among its own kind. */
function roomFor(living: Uint32Array, old: WorldLayout, today: WorldLayout) {
  const oldHomeOf = homesIn(old.pools, plainRoom(old));
  const coversAll = Math.max(0, (living.at(-1) ?? 0) + 1 - FIRST_POOL_ID);
  // An earlier opening may have left an extra pool, which must not grow with each one.
  const [first] = old.pools;
  const earlier = first && first.prefab === undefined ? Math.min(first.size, coversAll) : 0;
  const roomiest = Math.max(plainRoom(today), plainRoom(old));
  const choices = [0, earlier, coversAll].flatMap((extra) =>
    [plainRoom(today), roomiest].map((plain) => ({ extra, plain })),
  );
  const fitting = choices.find(({ extra, plain }) => {
    const pools = extra > 0 ? [{ prefab: undefined, size: extra }, ...today.pools] : today.pools;
    const homeOf = homesIn(pools, plain);
    const isInExtra = (id: number) => id >= FIRST_POOL_ID && id < FIRST_POOL_ID + extra;
    return living.every((id) => isInExtra(id) || (homeOf(id) && homeOf(id) === oldHomeOf(id)));
  });
  // The last fits any save that is whole.
  return fitting ?? choices[choices.length - 1];
}

/** Tells which spawns draw an id, in words that are equal where two layouts agree. */
function homesIn(pools: readonly PoolPlan[], plain: number): (id: number) => string {
  const ids = new Ids(
    pools.reduce((sum, { size }) => sum + size, plain),
    pools,
  );
  const homes = [""];
  const homeById = new Uint16Array(ids.size);
  for (const { pool, ranges } of [ids.plain, ...ids.pools]) {
    for (const { start, end } of ranges) homeById.fill(homes.length, start, end);
    homes.push(pool ? `pool ${JSON.stringify(pool.prefab ?? ranges[0].start)}` : "plain");
  }
  return (id) => homes[homeById[id] ?? 0];
}

function plainRoom({ capacity, pools }: WorldLayout): number {
  return pools.reduce((left, { size }) => left - size, capacity);
}
