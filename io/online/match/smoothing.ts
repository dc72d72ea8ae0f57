import type { World } from "tickloom";
import { Camera } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { corrections } from "../../render/corrections.ts";

/** Seconds in which half of a correction is made. */
const HALF_LIFE = 0.04;
/** As shares of the view's width: a longer jump is shown as one, and a shorter is not seen. */
const LONGEST = 0.25;
const SHORTEST = 0.0002;

/** From where something is to where it is drawn. */
interface Offset {
  x: number;
  y: number;
}

/** Has the renderer draw things where they were before a rollback, and glide from there. */
export class Smoothing {
  readonly #offsets = new Map<number, Offset & { readonly serial: number }>();
  readonly #camera: Offset = { x: 0, y: 0 };
  readonly #x: Float32Array;
  readonly #y: Float32Array;
  readonly #serials: Uint32Array;

  private constructor(readonly world: World) {
    this.#x = new Float32Array(world.columns(Position).x.length);
    this.#y = new Float32Array(this.#x.length);
    this.#serials = new Uint32Array(world.serials.length);
  }

  /** Undefined for a world that draws nothing. */
  static of(world: World): Smoothing | undefined {
    const { components, resources } = world.scene.catalogue;
    const isDrawn =
      components.get(Position.name) === Position && resources.get(Camera.name) === Camera;
    return isDrawn ? new Smoothing(world) : undefined;
  }

  /** Runs a rollback, and notes how far it moves things. Call `update` before the next drawing. */
  across<Result>(rollBack: () => Result): Result {
    const { world } = this;
    const { x, y } = world.columns(Position);
    const before = world.read(Camera);
    this.#serials.fill(0);
    for (const id of world.query(Position)) {
      this.#x[id] = x[id];
      this.#y[id] = y[id];
      this.#serials[id] = world.serials[id];
    }
    const result = rollBack();
    for (const id of world.query(Position)) {
      const serial = world.serials[id];
      if (serial !== this.#serials[id] || (x[id] === this.#x[id] && y[id] === this.#y[id]))
        continue;
      const old = this.#offsets.get(id);
      const offset = old?.serial === serial ? old : { serial, x: 0, y: 0 };
      offset.x += this.#x[id] - x[id];
      offset.y += this.#y[id] - y[id];
      this.#offsets.set(id, offset);
    }
    const after = world.read(Camera);
    this.#camera.x += before.x - after.x;
    this.#camera.y += before.y - after.y;
    return result;
  }

  /** A tick has passed. With `isAtRest` no more are coming, so everything goes to its true place. */
  update(isAtRest: boolean): void {
    const { world } = this;
    const camera = this.#camera;
    if (this.#offsets.size === 0 && camera.x === 0 && camera.y === 0) {
      corrections.delete(world);
      return;
    }
    const { width, zoom } = world.read(Camera);
    const share = isAtRest ? 0 : 0.5 ** (world.deltaTime / HALF_LIFE);
    const shrink = (offset: Offset) => {
      const size = (Math.hypot(offset.x, offset.y) * zoom) / width;
      const isEased = size * share > SHORTEST && size < LONGEST;
      offset.x = isEased ? offset.x * share : 0;
      offset.y = isEased ? offset.y * share : 0;
      return isEased;
    };
    shrink(camera);
    const { x, y } = world.columns(Position);
    this.#x.set(x);
    this.#y.set(y);
    for (const [id, offset] of this.#offsets) {
      if (world.serials[id] === offset.serial && shrink(offset)) {
        this.#x[id] += offset.x;
        this.#y[id] += offset.y;
      } else this.#offsets.delete(id);
    }
    corrections.set(world, { positions: { x: this.#x, y: this.#y }, camera });
  }

  dispose(): void {
    corrections.delete(this.world);
  }
}
