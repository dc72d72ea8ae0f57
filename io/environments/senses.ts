import type { World } from "tickloom";
import type { Environment } from "./environment.ts";
import { choicesOf } from "./spaces.ts";

/** Calls an environment's functions that read a world, and checks what they give. The arrays are reused. */
export class Senses {
  readonly #observation: Float32Array;
  readonly #mask: Uint8Array;
  readonly #choices: readonly number[];

  constructor(private readonly environment: Environment) {
    const { observationSize, maskSize, actions } = environment.spaces;
    this.#observation = new Float32Array(observationSize);
    this.#mask = new Uint8Array(maskSize);
    this.#choices = choicesOf(actions);
  }

  observe(world: World, player: number): Float32Array {
    const seen = this.#observation.fill(0);
    this.environment.observe(world, seen, player);
    for (let at = 0; at < seen.length; at++) {
      if (!Number.isFinite(seen[at])) throw new Error(`"observe" wrote ${seen[at]} at [${at}].`);
    }
    return seen;
  }

  mask(world: World, player: number): Uint8Array {
    const allowed = this.#mask.fill(1);
    if (!this.environment.mask) return allowed;
    this.environment.mask(world, allowed, player);
    let start = 0;
    for (const choices of this.#choices) {
      let left = 0;
      for (let at = start; at < start + choices; at++) left += allowed[at] = allowed[at] ? 1 : 0;
      if (left === 0) {
        throw new Error(
          `"mask" left player ${player} none of the choices from [${start}] to [${start + choices - 1}]. Allow one that does nothing.`,
        );
      }
      start += choices;
    }
    return allowed;
  }

  score(world: World, player: number): number {
    const score = this.environment.score(world, player);
    if (!Number.isFinite(score)) throw new Error(`"score" gave ${score}. Give a finite number.`);
    return score;
  }
}
