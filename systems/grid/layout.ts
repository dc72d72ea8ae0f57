import { type Expansion, type Place, unknownName } from "tickloom";
import { Grid, MOST_CELLS } from "tickloom/components/grid";
import { cellName, type Size } from "./cells.ts";

/** What goes in a cell: an entry of a scene's entities, without a count. */
export interface Thing {
  readonly prefab?: string;
  readonly name?: string;
  /** Puts them all in their prefab's pool. */
  readonly pool?: boolean;
  readonly enabled?: boolean;
  readonly components?: Readonly<Record<string, unknown>>;
}

interface Group {
  readonly thing: Thing;
  readonly from: Place;
  /** A cell's index, and where it was written. */
  readonly members: { readonly cell: number; readonly place: Place }[];
}

/** As many as the largest grid has cells. */
export const MOST_PLACED = MOST_CELLS;

/**
 * Gathers things on cells for a scene key. Its scene data does not depend on the order of the
 * calls, which is how rows, the builder and Tiled come to agree.
 */
export class Layout {
  readonly #groups = new Map<string, Group>();
  readonly #groupOf = new Map<Thing, Group>();
  #placed = 0;

  constructor(private readonly grid: Size & { readonly [gridField: string]: number | string }) {}

  /** `from` is where the thing was described, and `place` where it was given this cell. */
  add(thing: Thing, column: number, row: number, from: Place, place: Place = from): void {
    if (++this.#placed > MOST_PLACED)
      throw new Error(`a grid starts with at most ${MOST_PLACED} entities.`);
    const { members } = this.#groupOf.get(thing) ?? this.#join(thing, from);
    members.push({ cell: row * this.grid.width + column, place });
  }

  /** Adds an entry for each distinct thing, in the reading order of their first cells. */
  addTo(scene: Expansion): void {
    const { width } = this.grid;
    const prefabs = new Set(scene.prefabNames());
    scene.addResource(Grid, this.grid);
    for (const { members } of this.#groups.values()) members.sort((a, b) => a.cell - b.cell);
    const groups = [...this.#groups].sort(
      ([keyA, a], [keyB, b]) => a.members[0].cell - b.members[0].cell || (keyA < keyB ? -1 : 1),
    );
    for (const [, { thing, from, members }] of groups) {
      if (thing.prefab !== undefined && !prefabs.has(thing.prefab)) {
        from.report(unknownName("prefab", thing.prefab, prefabs));
        continue;
      }
      const column = { each: members.map(({ cell }) => cell % width) };
      const row = { each: members.map(({ cell }) => Math.floor(cell / width)) };
      if (thing.name !== undefined && members.length > 1) {
        const second = cellName({ column: column.each[1], row: row.each[1] });
        const name = JSON.stringify(thing.name);
        members[1].place.report(
          `the name ${name} belongs to one entity, but ${second} has another.`,
        );
        continue;
      }
      const components = { Position: {}, ...thing.components, Cell: { column, row } };
      const entry = { ...thing, count: members.length, components };
      scene.addEntity(entry, from, (index) => members[index].place);
    }
  }

  #join(thing: Thing, from: Place): Group {
    const key = canonical({ ...thing, components: thing.components ?? {} });
    const group = this.#groups.get(key) ?? { thing, from, members: [] };
    this.#groups.set(key, group);
    this.#groupOf.set(thing, group);
    return group;
  }
}

/** JSON with every object's keys in order. */
function canonical(value: object): string {
  return JSON.stringify(value, (_key, part: unknown) =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}
