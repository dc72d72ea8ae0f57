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
    demandWritten("observe", this.environment.observe(world, seen, player), seen);
    for (let at = 0; at < seen.length; at++) {
      if (!Number.isFinite(seen[at])) throw new Error(`"observe" wrote ${seen[at]} at [${at}].`);
    }
    return seen;
  }

  mask(world: World, player: number): Uint8Array {
    const allowed = this.#mask.fill(1);
    if (!this.environment.mask) return allowed;
    demandWritten("mask", this.environment.mask(world, allowed, player), allowed);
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

/** The types let a function return its numbers in place of writing them, and they would be lost. */
function demandWritten(name: string, result: unknown, into: ArrayBufferView): void {
  if (ArrayBuffer.isView(result) ? result.buffer === into.buffer : !Array.isArray(result)) return;
  throw new Error(`"${name}" returned a list. Write into its second argument, as with set([...]).`);
}
