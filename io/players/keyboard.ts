import type { Listener } from "../input/player.ts";
import type { Device } from "./device.ts";
import { type Half, halfOf, otherHalf, tellingKeys } from "./halves.ts";
import type { Router } from "./router.ts";

/** One person has the whole keyboard, until a second steers with its other half. */
export class Keyboard implements Listener {
  /** Whoever came first. The mouse is theirs too. */
  first: Device;
  #second: Device;
  /** The half that the first has steered with. */
  #half: Half | undefined;

  constructor(private readonly router: Router) {
    this.first = router.add("keyboard");
    this.#second = router.add("keyboard");
  }

  /** The halves with which somebody could join now. */
  get freeHalves(): Half[] {
    if (this.first.player === 0) return ["left keys", "right keys"];
    return this.#half && this.#second.player === 0 ? [otherHalf(this.#half)] : [];
  }

  binds(key: string): boolean {
    return this.router.binds(this.first, key) || this.router.binds(this.#second, key);
  }

  set(key: string, level: number): void {
    if (level === 0)
      for (const device of [this.first, this.#second]) this.router.set(device, key, 0);
    // A key that repeats stays with whoever pressed it.
    else if (!this.first.held.has(key) && !this.#second.held.has(key)) this.#press(key);
  }

  tap(key: string): void {
    this.set(key, 1);
    this.set(key, 0);
  }

  /** After seats or scenes have changed. Whoever is left alone has the whole keyboard again. */
  arrange(): void {
    if (this.first.player === 0 && this.#second.player > 0) {
      [this.first, this.#second] = [this.#second, this.first];
      this.#half &&= otherHalf(this.#half);
    }
    if (this.first.player === 0) this.#half = undefined;
    this.#divide(this.router.seatCount > 0 && this.#second.player > 0 ? this.#half : undefined);
  }

  #divide(half: Half | undefined): void {
    this.first.kind = half ?? "keyboard";
    this.#second.kind = half ? otherHalf(half) : "keyboard";
  }

  #press(key: string): void {
    const { router } = this;
    const whole = router.layouts.get("keyboard");
    const isTelling = router.seatCount > 0 && tellingKeys(router.slots).includes(key);
    const isNewcomer =
      isTelling &&
      this.first.player > 0 &&
      this.freeHalves.includes(halfOf(key)) &&
      !whole.hasChosen(key) &&
      router.seating.vacancy(router.seatCount) !== undefined;
    if (isNewcomer) this.#divide(this.#half);
    router.set(isNewcomer ? this.#second : this.#ownerOf(key), key, 1);
    const isOwnSteering = router.slots.some(
      (slot) => slot.isAxis && whole.changes[slot.key]?.includes(key),
    );
    if ((isTelling || isOwnSteering) && this.first.player > 0) this.#half ??= halfOf(key);
  }

  #ownerOf(key: string): Device {
    if (this.first.kind === "keyboard") return this.first;
    const halves = [this.first, this.#second];
    const chooser = halves.find((device) => this.router.layoutOf(device)?.hasChosen(key));
    return chooser ?? (halfOf(key) === this.first.kind ? this.first : this.#second);
  }
}
