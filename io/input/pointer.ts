import type { PlayerControls } from "tickloom";
import type { Listener } from "./player.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** From an event's `clientX` and `clientY` to world coordinates. */
export type ToWorld = (clientX: number, clientY: number) => Point;

/** By their bits in `PointerEvent.buttons`. */
const BUTTONS = Object.entries({ Pointer: 1, PointerRight: 2, PointerMiddle: 4 });
/** CSS pixels that make a swipe: more than a finger rolls in a tap. */
const SWIPE_LENGTH = 24;

/** The mouse, or the first finger or pen on the canvas. */
export class Pointer {
  /** Of the pointer that is down. Others are ignored until it lifts. */
  #id: number | undefined;
  #place: Point | undefined;
  /** Of a press that no tick has seen, so that a click lands there even if the mouse moves on. */
  #pressPlace: Point | undefined;
  #swipe: { readonly from: Point; readonly last?: string } | undefined;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly toWorld: ToWorld,
    private readonly player: Listener,
    signal: AbortSignal,
    accepts = (_: PointerEvent) => true,
  ) {
    const on = (type: `pointer${string}`, handle: (event: PointerEvent) => void) => {
      const ours = (event: PointerEvent) => (this.#id ?? event.pointerId) === event.pointerId;
      const listener = (event: PointerEvent) => ours(event) && accepts(event) && handle(event);
      canvas.addEventListener(type as "pointermove", listener, { signal });
    };
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => {
      this.#move(event);
      this.lift();
    });
    on("pointercancel", () => this.lift());
    on("pointerleave", () => player.set("PointerOver", 0));

    const keepFromBrowser = (event: Event, control: string) => {
      if (player.binds(control)) event.preventDefault();
    };
    canvas.addEventListener("contextmenu", (e) => keepFromBrowser(e, "PointerRight"), { signal });
    canvas.addEventListener(
      "mousedown",
      (e) => e.button === 1 && keepFromBrowser(e, "PointerMiddle"),
      {
        signal,
      },
    );
  }

  /** For every tick, since a camera that moves carries a resting pointer through the world. */
  poll(controls: PlayerControls): void {
    const place = this.#pressPlace ?? this.#place;
    this.#pressPlace = undefined;
    if (!place || !this.player.binds("PointerX")) return;
    const point = worldPoint(place, this.toWorld);
    if (point) controls.movePointer(point.x, point.y);
  }

  lift(): void {
    this.#id = undefined;
    this.#swipe = undefined;
    this.#setButtons(0);
  }

  #press(event: PointerEvent): void {
    this.#id = event.pointerId;
    this.#pressPlace = placeOf(event);
    this.#swipe = event.button === 0 ? { from: placeOf(event) } : undefined;
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
    this.#move(event);
  }

  #move(event: PointerEvent): void {
    this.#place = placeOf(event);
    this.player.set("PointerOver", 1);
    if (this.#id === undefined) return;
    this.#setButtons(event.buttons);
    this.#followSwipe(this.#place);
  }

  #setButtons(buttons: number): void {
    for (const [control, bit] of BUTTONS) this.player.set(control, buttons & bit ? 1 : 0);
  }

  /** A stroke swipes as soon as it is long enough, and again at each turn. */
  #followSwipe(to: Point): void {
    if (!this.#swipe) return;
    const right = to.x - this.#swipe.from.x;
    const down = to.y - this.#swipe.from.y;
    if (Math.hypot(right, down) < SWIPE_LENGTH) return;
    const across = right > 0 ? "SwipeRight" : "SwipeLeft";
    const along = down > 0 ? "SwipeDown" : "SwipeUp";
    const swipe = Math.abs(right) > Math.abs(down) ? across : along;
    if (swipe !== this.#swipe.last) this.player.tap(swipe);
    this.#swipe = { from: to, last: swipe };
  }
}

/**
 * Rounded to the power of two nearest a pixel's size, which keeps recordings short. Undefined while
 * the canvas has no size.
 */
export function worldPoint(place: Point, toWorld: ToWorld): Point | undefined {
  const { x, y } = toWorld(place.x, place.y);
  // On one side, the next pixel may be in another camera's viewport.
  const sizes = [-1, 1].map((across) => {
    const beside = toWorld(place.x + across, place.y);
    return Math.hypot(beside.x - x, beside.y - y);
  });
  const step = 2 ** Math.round(Math.log2(Math.min(...sizes)));
  const point = { x: Math.round(x / step) * step, y: Math.round(y / step) * step };
  return Number.isFinite(point.x + point.y) ? point : undefined;
}

export function placeOf(event: PointerEvent): Point {
  return { x: event.clientX, y: event.clientY };
}
