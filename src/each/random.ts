import type { World } from "../runtime/world.ts";

/** Half of the 64 bits from which a system's entities draw in this tick. */
export function randomKey(world: World, system: string, half: number): number {
  const { state } = world.random;
  let key = scramble(world.tick ^ scramble(half + 1));
  for (let index = 0; index < state.length; index++) key = scramble(key ^ state[index]);
  for (let index = 0; index < system.length; index++) {
    key = scramble(key ^ system.charCodeAt(index));
  }
  return key;
}

/** An entity's draw, as 32 unsigned bits. The compiler reads this function too. */
export function randomBits(key: number, otherKey: number, id: number, draw: number): number {
  return scramble((scramble(id ^ key) + Math.imul(draw, 0x9e37_79b9)) ^ otherKey) >>> 0;
}

/** The finalizer of MurmurHash3: each bit of the result depends on every bit of the word. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85eb_ca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
  return twice ^ (twice >>> 16);
}
