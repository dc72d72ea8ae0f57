import type { Point } from "../model.ts";
import type { Batches, Model } from "./batches.ts";

/** Colliders in one strip. Longer ones would be found by more searches that they do not concern. */
const LONGEST = 16;

interface Strip extends Point {
  readonly model: Model;
  count: number;
}

/** Joins equal boxes that lie end to end along a row, since each entity adds to every tick. */
export class Strips {
  /** By all that a box has but its place, the strip that the next may join. */
  readonly #open = new Map<string, Strip>();
  readonly #keys = new Map<Model, string>();

  constructor(private readonly batches: Batches) {}

  add(model: Model, { x, y }: Point): void {
    const { Collider, Slope } = model.components;
    if (Slope || Collider.radius) {
      this.batches.add(model, { x, y });
      return;
    }
    const key = this.#keys.get(model) ?? JSON.stringify(model.components);
    this.#keys.set(model, key);
    const strip = this.#open.get(key);
    const width = Collider.width as number;
    const isNext = strip?.y === y && Math.abs(strip.x + strip.count * width - x) < 1e-6 * width;
    if (isNext && strip.count < LONGEST) {
      strip.count++;
      return;
    }
    if (strip) this.#close(strip);
    this.#open.set(key, { model, x, y, count: 1 });
  }

  flush(): void {
    for (const strip of this.#open.values()) this.#close(strip);
    this.#open.clear();
  }

  #close({ model, x, y, count }: Strip): void {
    const { Collider } = model.components;
    const width = Collider.width as number;
    const components = { ...model.components, Collider: { ...Collider, width: count * width } };
    const joined = count === 1 ? model : { ...model, components };
    this.batches.add(joined, { x: x + ((count - 1) * width) / 2, y });
  }
}
