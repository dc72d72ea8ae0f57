import { type Engine, type Io, unknownName } from "tickloom";
import type { InputDevices, InputOptions } from "tickloom/io/input";
import { mayUseGamepads } from "../input/gamepads.ts";
import { listenToKeyboard } from "../input/keyboard.ts";
import { listenToScreenButtons } from "../input/screen-buttons.ts";
import type { Device, DeviceKind } from "./device.ts";
import { halfOf, tellingKeys } from "./halves.ts";
import { Keyboard } from "./keyboard.ts";
import { controlLabel } from "./labels.ts";
import { Layout, type LayoutName } from "./layout.ts";
import { Layouts } from "./layouts.ts";
import { Pads } from "./pads.ts";
import { Pointers } from "./pointers.ts";
import { Router } from "./router.ts";
import type { Slot } from "./slots.ts";

/** Where `Players` listens, and where it keeps the controls that people choose. */
export interface PlayersOptions extends InputOptions {
  /** From `createStorage`, with a name that nothing else uses. Without it, nothing is kept. */
  readonly storage?: Io;
}

/** One of the scene's players, as seen from this machine. */
export interface Seat {
  readonly player: number;
  /** Undefined until somebody joins. */
  readonly device: DeviceKind | undefined;
  /** True while the seat is kept for a gamepad that is unplugged. */
  readonly isUnplugged: boolean;
}

/**
 * The input of a page where several people play, or where they choose their own controls. It takes the
 * place of `createInput`. A view gets its page's from `playersOf`.
 */
export class Players implements InputDevices {
  readonly #lifetime = new AbortController();
  readonly #router: Router;
  readonly #keyboard: Keyboard;
  readonly #pointers: Pointers;
  readonly #pads: Pads | undefined;
  #isAway = false;

  constructor({ canvas, toWorld, keyboard = window, buttons, storage = {} }: PlayersOptions) {
    const { signal } = this.#lifetime;
    this.#router = new Router(new Layouts(storage));
    this.#keyboard = new Keyboard(this.#router);
    this.#pointers = new Pointers(
      canvas,
      toWorld,
      this.#router,
      () => this.#keyboard.first,
      signal,
    );
    this.#pads = mayUseGamepads() ? new Pads(this.#router) : undefined;
    listenToKeyboard(keyboard, this.#keyboard, signal);
    if (buttons) this.#listenToView(buttons, signal);
    window.addEventListener("blur", () => this.#setAway(true), { signal });
    window.addEventListener("focus", () => this.#setAway(false), { signal });
    document.addEventListener("visibilitychange", () => this.#setAway(document.hidden), { signal });
  }

  /** The seats that people here can take. There are none in a scene for one player, or online. */
  get seats(): Seat[] {
    return Array.from({ length: this.#router.seatCount }, (_, index) => {
      const device = this.#router.seating.deviceOf(index + 1);
      return { player: index + 1, device: device?.kind, isUnplugged: device?.lostAt !== undefined };
    });
  }

  /** What to press to join with the keyboard, such as "W A S D". There is one for each free half. */
  get joinKeys(): string[] {
    const keys = [...new Set(tellingKeys(this.#router.slots))];
    return this.#keyboard.freeHalves
      .map((half) =>
        keys
          .filter((key) => halfOf(key) === half)
          .map(controlLabel)
          .join(" "),
      )
      .filter(Boolean);
  }

  /** @internal */
  get slots(): readonly Slot[] {
    return this.#router.slots;
  }

  /** Empties a seat. The player leaves the game, and their device may join again. */
  remove(player: number): void {
    this.#router.seating.free(player);
    this.#keyboard.arrange();
    this.#router.send();
  }

  /**
   * What the player presses for an action, in words for a hint: `["F"]`. For an axis, the negative end
   * comes first. It is empty for touch.
   */
  keysFor(action: string, player = 1): string[] {
    const layout = this.layoutFor(player);
    return this.slots
      .filter((slot) => slot.action === action)
      .flatMap((slot) => layout?.controlsOf(slot).slice(0, 1).map(controlLabel) ?? []);
  }

  /**
   * Makes `control` the one that works an action, or with a `direction` of -1 the negative end of an axis.
   * A stick's direction is written "GamepadLeftX+". Gives the reason if it is refused.
   */
  rebind(
    name: LayoutName,
    action: string,
    control: string,
    direction: 1 | -1 = 1,
  ): string | undefined {
    const { slots } = this;
    const slot = slots.find((it) => it.action === action && it.direction === direction);
    if (!slot && slots.some((it) => it.action === action)) {
      throw new Error(`rebind: "${action}" is no axis, so it has no negative end.`);
    }
    if (!slot)
      throw new Error(
        `rebind: ${unknownName(
          "action",
          action,
          slots.map((it) => it.action),
        )}`,
      );
    const layout = this.layout(name);
    if (!layout.offers(control)) return `${controlLabel(control)} cannot be used here.`;
    const otherName = { "left keys": "right keys", "right keys": "left keys" }[name as string];
    const other = otherName && this.layout(otherName as LayoutName);
    if (other && slots.some((it) => other.controlsOf(it).includes(control))) {
      return `${controlLabel(control)} is in use among the ${other.name}.`;
    }
    this.#router.layouts.set(layout.with(slot, control, slots));
    this.#router.send();
    return undefined;
  }

  /** Goes back to the scene's own controls. */
  resetControls(name: LayoutName): void {
    this.#router.layouts.set(new Layout(name));
    this.#router.send();
  }

  /** @internal */
  layout(name: LayoutName): Layout {
    return this.#router.layouts.get(name);
  }

  /** @internal That of the player's device or, with no seats, of the device that was last pressed. */
  layoutFor(player: number): Layout | undefined {
    const router = this.#router;
    const device = router.seatCount > 0 ? router.seating.deviceOf(player) : router.latest;
    const isPhone = matchMedia("(pointer: coarse)").matches;
    return router.layoutOf(device ?? (isPhone ? this.#pointers.touches[0] : this.#keyboard.first));
  }

  onReset(engine: Engine): void {
    this.#router.reset(engine);
    this.#keyboard.arrange();
  }

  pollInput(engine: Engine): void {
    const now = performance.now();
    if (!this.#isAway) this.#pads?.poll(navigator.getGamepads(), now);
    this.#router.poll(engine, now);
    this.#keyboard.arrange();
    this.#pointers.poll(engine);
  }

  dispose(): void {
    this.#lifetime.abort();
    this.#router.releaseAll();
  }

  #setAway(isAway: boolean): void {
    this.#isAway = isAway;
    if (!isAway) return;
    this.#pointers.lift();
    this.#router.releaseAll();
  }

  /** Each set of touch controls is a device. The view's other buttons are for whoever is playing. */
  #listenToView(root: HTMLElement, signal: AbortSignal): void {
    const router = this.#router;
    const listeners = new Map<Device, ReturnType<Router["listenerFor"]>>();
    const listenerOf = (device: Device) => {
      const listener = listeners.get(device) ?? router.listenerFor(() => device);
      listeners.set(device, listener);
      return listener;
    };
    const ownerOf = (element: HTMLElement | undefined) => {
      const set = element?.closest(".tl-touch");
      if (set) return listenerOf(this.#pointers.touches[set.matches(".tl-opposite") ? 1 : 0]);
      const seated = this.seats.find(({ device, isUnplugged }) => device && !isUnplugged);
      return listenerOf((seated && router.seating.deviceOf(seated.player)) ?? this.#keyboard.first);
    };
    const reserve = (controls: readonly string[]) => router.reserve(controls);
    listenToScreenButtons(root, { ...ownerOf(undefined), reserve }, signal, ownerOf);
  }
}
