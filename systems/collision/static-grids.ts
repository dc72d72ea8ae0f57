import type { ValueChanges, World } from "tickloom";
import { Bounds } from "./bounds.ts";
import type { IdBuffer } from "./buffers.ts";
import { Grid } from "./grid.ts";
import type { Shapes } from "./shapes.ts";

/** Which of the grids holds a collider. */
const Place = { nowhere: 0, settled: 1, stray: 2 } as const;

/**
 * Finds boxes that seldom change, by place.
 *
 * Most sit in a large grid, `settled`, which is slow to build. One that appears or changes becomes
 * a stray: it goes to a small grid, and its old entry in the large one is ignored. So a coin that
 * is taken or a door that slides costs little. When strays grow many, all are settled again.
 */
export class StaticGrids {
  readonly settled = new Grid();
  readonly strays = new Grid();
  readonly #changes: ValueChanges;
  /** As of the last `update`, so that no entry depends on when its grid happened to be built. */
  readonly #shapes: Pick<Shapes, "bound">;
  /** By id. */
  readonly #places: Uint8Array;
  #count = 0;
  /** The strays, and those that have left, since `settled` was built. */
  readonly #unsettled = new Set<number>();
  /** The work that changes have made necessary. */
  #due: "nothing" | "fileStrays" | "settleAll" = "nothing";
  readonly #bounds = new Bounds();

  constructor(world: World, changes: ValueChanges, shapes: Pick<Shapes, "bound">) {
    this.#changes = changes;
    this.#shapes = shapes;
    this.#places = new Uint8Array(world.idLimit);
  }

  /** Call before `search`. */
  update(): void {
    this.#changes.catchUp(this.#unsettle);
    if (this.#due === "settleAll") this.#settleAll();
    else if (this.#due === "fileStrays") this.#fileStrays();
    this.#due = "nothing";
  }

  get isEmpty(): boolean {
    return this.settled.levels.length === 0 && this.strays.levels.length === 0;
  }

  /** Adds the ids whose bounds overlap `area`, in no fixed order. */
  search(area: Bounds, found: IdBuffer): void {
    const start = found.length;
    this.settled.search(area, found);
    if (this.#unsettled.size === 0) return;
    this.#dropOutdated(found, start);
    this.strays.search(area, found);
  }

  #dropOutdated(found: IdBuffer, start: number): void {
    const { ids } = found;
    let kept = start;
    for (let index = start; index < found.length; index++) {
      if (this.#places[ids[index]] === Place.settled) ids[kept++] = ids[index];
    }
    found.length = kept;
  }

  readonly #unsettle = (id: number, isMember: boolean): void => {
    const wasMember = this.#places[id] !== Place.nowhere;
    this.#count += Number(isMember) - Number(wasMember);
    this.#places[id] = isMember ? Place.stray : Place.nowhere;
    if (this.#due === "settleAll") return;
    this.#unsettled.add(id);
    // The square root balances the cost of filing the strays against that of settling all.
    const areMany = this.#unsettled.size > 16 + 4 * Math.sqrt(this.#count);
    this.#due = areMany ? "settleAll" : "fileStrays";
  };

  #settleAll(): void {
    const places = this.#places;
    this.settled.clear();
    for (let id = 0; id < places.length; id++) {
      if (places[id] === Place.nowhere) continue;
      places[id] = Place.settled;
      this.settled.add(id, this.#shapes.bound(id, this.#bounds));
    }
    this.settled.build();
    this.strays.clear();
    this.#unsettled.clear();
  }

  #fileStrays(): void {
    this.strays.clear();
    for (const id of this.#unsettled) {
      if (this.#places[id] !== Place.stray) continue;
      this.strays.add(id, this.#shapes.bound(id, this.#bounds));
    }
    this.strays.build();
  }
}
