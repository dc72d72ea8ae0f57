import { isKey, type Slot } from "./slots.ts";

export type Half = "left keys" | "right keys";

const LEFT = new Set([
  ...[..."QWERTASDFGZXCVB"].map((letter) => `Key${letter}`),
  ...[..."12345"].flatMap((digit) => [`Digit${digit}`, `F${digit}`]),
  ...["Shift", "Control", "Alt", "Meta"].map((modifier) => `${modifier}Left`),
  ...["Space", "Tab", "CapsLock", "Escape", "Backquote", "IntlBackslash"],
]);
const WASD = ["KeyW", "KeyA", "KeyS", "KeyD"];
const ARROWS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];

/** Divided as a typist's hands divide it. Space is on the left. */
export function halfOf(key: string): Half {
  return LEFT.has(key) ? "left keys" : "right keys";
}

export function otherHalf(half: Half): Half {
  return half === "left keys" ? "right keys" : "left keys";
}

/**
 * The keys that show which half a person means to have. One who plays alone often has a hand on each
 * half, but never steers with both WASD and the arrows.
 */
export function tellingKeys(slots: readonly Slot[]): string[] {
  const keysOf = ({ defaults }: Slot) => defaults.filter(isKey);
  const bound = slots.flatMap(keysOf);
  const steering = [WASD, ARROWS].map((keys) => keys.filter((key) => bound.includes(key)));
  if (steering.every((keys) => keys.length > 0)) return steering.flat();
  return slots.map(keysOf).flatMap((keys) => (new Set(keys.map(halfOf)).size === 2 ? keys : []));
}
