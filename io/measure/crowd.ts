import { Engine, type EntityData, type Scene, unknownName } from "tickloom";

/** The entities of a scene whose number a survey changes. */
export interface Crowd {
  /** As the scene is written. */
  readonly count: number;
  /** The prefabs that it is made of. An entry that has none adds no name. */
  readonly prefabs: readonly string[];
  readonly isPooled: boolean;
  /** The scene with a crowd of this size, shared among its entries in their proportions. */
  resized(count: number): Promise<Scene>;
}

/**
 * Every entry with a `count` above 1 or, given a prefab, that prefab's entries; one is added if it
 * has none. Undefined if the scene has no crowd.
 */
export function crowdOf(scene: Scene, prefab?: string): Crowd | undefined {
  const entities = [...scene.data.entities];
  const members = entities.filter(
    (entry) =>
      isResizable(entry) && (prefab === undefined ? countOf(entry) > 1 : entry.prefab === prefab),
  );
  if (members.length === 0) {
    if (prefab === undefined) return undefined;
    const known = Object.keys(scene.data.prefabs ?? {});
    if (!known.includes(prefab)) throw new Error(unknownName("prefab", prefab, known));
    members.push({ prefab, count: 0 });
    entities.push(...members);
  }
  const written = total(members);
  let room: number | undefined;

  return {
    count: written,
    prefabs: [...new Set(members.flatMap((entry) => entry.prefab ?? []))],
    isPooled: members.every(({ pool }) => Boolean(pool)),
    resized(count) {
      const shares = sharesOf(count, members);
      const resized = entities.flatMap((entry) => withCount(entry, shares.get(entry)));
      const { capacity } = scene.data;
      if (capacity === undefined) return scene.with({ entities: resized });
      room ??= roomForEach(scene, written);
      const more = count - written;
      // A smaller crowd gives up only its own places, since the rest may be needed at any size.
      const change = more > 0 ? Math.ceil(more * room) : more;
      return scene.with({ entities: resized, capacity: capacity + change });
    },
  };
}

const countOf = ({ count = 1 }: EntityData) => count;
const total = (entries: readonly EntityData[]) => entries.reduce((sum, it) => sum + countOf(it), 0);

/** A name belongs to one entity, and a list of values for `each` member fixes a count. */
function isResizable({ name, components = {} }: EntityData): boolean {
  const values = Object.values(components).flatMap((fields) => Object.values(fields ?? {}));
  return name === undefined && !values.some((value) => Object.hasOwn(Object(value), "each"));
}

/** Whole numbers that add up to `count`. Entries that are all empty share alike. */
function sharesOf(count: number, members: readonly EntityData[]): Map<EntityData, number> {
  const whole = total(members);
  let weight = 0;
  let given = 0;
  return new Map(
    members.map((entry, index) => {
      weight += countOf(entry);
      const due = Math.round(count * (whole > 0 ? weight / whole : (index + 1) / members.length));
      const share = due - given;
      given = due;
      return [entry, share];
    }),
  );
}

/** A pool with a size of its own keeps its spare room. */
function withCount(entry: EntityData, count: number | undefined): EntityData[] {
  if (count === undefined) return [entry];
  const spare = typeof entry.pool === "number" ? entry.pool - countOf(entry) : 0;
  if (count + spare === 0) return [];
  return [entry.pool ? { ...entry, count, pool: count + spare } : { ...entry, count }];
}

/** A member may bring others with it when the scene loads, as a match brings its players. */
function roomForEach(scene: Scene, members: number): number {
  if (members === 0) return 1;
  const engine = new Engine(scene);
  const brought = engine.world.entityCount - total(scene.data.entities);
  engine.stop();
  return 1 + Math.max(0, brought) / members;
}
