import type { World } from "tickloom";
import { CastsShadow, Light } from "tickloom/components/lights";
import { Position, Rotation } from "tickloom/components/motion";
import { drawnPositions } from "../../corrections.ts";
import { ROUNDING, type View } from "../../view.ts";

const TURN = 2 * Math.PI;

/**
 * Where lights and casters are between two ticks, by the rules that drawables follow. Places are
 * in the view's space: in the world's units and along its axes, but from the middle of the canvas,
 * so that 32 bits are enough far from the origin.
 */
export class Poses {
  /** Of the entity that `find` was last given. */
  x = 0;
  y = 0;
  angle = 0;
  /** By id, as the last tick began. */
  readonly #before;
  #position;
  readonly #angles: Float32Array;
  #turn = 0;
  #lag = 0;
  #view: Pick<View, "x" | "y" | "snaps" | "longestStep"> = {
    x: 0,
    y: 0,
    snaps: false,
    longestStep: 0,
  };

  constructor(private readonly world: World) {
    const floats = () => new Float32Array(world.idLimit);
    this.#before = {
      x: floats(),
      y: floats(),
      angle: floats(),
      serial: new Uint32Array(world.idLimit),
      /** Which call of `remember` saw it. */
      turn: new Uint32Array(world.idLimit),
    };
    this.#position = drawnPositions(world);
    this.#angles = world.columns(Rotation).angle;
  }

  /** A tick is about to run. */
  remember(): void {
    const { world } = this;
    const before = this.#before;
    this.#turn++;
    this.#position = drawnPositions(world);
    for (const component of [Light, CastsShadow]) {
      const ids = world.query(component, Position);
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        before.x[id] = this.#position.x[id];
        before.y[id] = this.#position.y[id];
        before.angle[id] = this.#angleOf(id);
        before.serial[id] = world.serials[id];
        before.turn[id] = this.#turn;
      }
    }
  }

  lookThrough(view: View, alpha: number): void {
    this.#view = view;
    this.#position = drawnPositions(this.world);
    this.#lag = 1 - alpha;
  }

  /** Sets `x` and `y`. Gives the share of the last tick that the entity is drawn behind by. */
  place(id: number): number {
    const before = this.#before;
    const view = this.#view;
    const x = this.#position.x[id];
    const y = this.#position.y[id];
    const backX = before.x[id] - x;
    const backY = before.y[id] - y;
    const glides =
      before.turn[id] === this.#turn &&
      before.serial[id] === this.world.serials[id] &&
      backX * backX + backY * backY <= view.longestStep * view.longestStep;
    const shownX = glides ? x + backX * this.#lag : x;
    const shownY = glides ? y + backY * this.#lag : y;
    this.x = (view.snaps ? Math.floor(shownX + ROUNDING) : shownX) - view.x;
    this.y = (view.snaps ? Math.floor(shownY + ROUNDING) : shownY) - view.y;
    return glides ? this.#lag : 0;
  }

  /** Sets `angle` too. */
  find(id: number): void {
    const lag = this.place(id);
    const angle = this.#angleOf(id);
    const swing = lag > 0 ? angle - this.#before.angle[id] : 0;
    this.angle = angle - (swing - TURN * Math.round(swing / TURN)) * lag;
  }

  #angleOf(id: number): number {
    return this.world.has(id, Rotation) ? this.#angles[id] : 0;
  }
}
