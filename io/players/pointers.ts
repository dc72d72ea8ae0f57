import { type Engine, MOST_PLAYERS } from "tickloom";
import { type Point, Pointer, placeOf, type ToWorld, worldPoint } from "../input/pointer.ts";
import type { Device } from "./device.ts";
import type { Router } from "./router.ts";

/** The mouse, or one person's touches. */
interface Hand {
  readonly deviceOf: () => Device;
  readonly pointer: Pointer;
  /** Where it last was on the screen. */
  place: Point | undefined;
}

/** A finger or a mouse button that is down, or was until a moment ago. */
interface Contact {
  readonly hand: Hand;
  /** 0 if the scene has no use for it as a finger. */
  readonly number: number;
  place: Point;
}

/** Shares out the mouse and the touches on the canvas, as each player's pointer and fingers. */
export class Pointers {
  /** The first two also work the touch controls. */
  readonly touches: readonly Device[];
  readonly #mouse: Hand;
  readonly #hands: readonly Hand[];
  /** By `pointerId`. */
  readonly #contacts = new Map<number, Contact>();
  /** A lifted finger's events go on for a moment, to the same hand. */
  #lastLifted: { readonly id: number; readonly hand: Hand } | undefined;

  constructor(
    canvas: HTMLElement,
    private readonly toWorld: ToWorld,
    private readonly router: Router,
    mouseOwner: () => Device,
    signal: AbortSignal,
  ) {
    const handOf = (deviceOf: () => Device): Hand => {
      const accepts = (event: PointerEvent) => this.#handOf(event) === hand;
      const pointer = new Pointer(canvas, toWorld, router.listenerFor(deviceOf), signal, accepts);
      const hand: Hand = { deviceOf, pointer, place: undefined };
      return hand;
    };
    this.touches = Array.from({ length: MOST_PLAYERS }, () => router.add("touch"));
    this.#mouse = handOf(mouseOwner);
    this.#hands = this.touches.map((device) => handOf(() => device));
    // Captured, so that each event has its hand before any `Pointer` asks.
    const early = { signal, capture: true };
    canvas.addEventListener("pointerdown", (event) => this.#land(event), early);
    canvas.addEventListener("pointermove", (event) => this.#move(event), early);
    window.addEventListener("pointerup", (event) => this.#lift(event), early);
    window.addEventListener("pointercancel", (event) => this.#lift(event), early);
  }

  /** For every tick, since a camera that moves carries a resting finger through the world. */
  poll({ controls }: Engine): void {
    for (const hand of this.router.seatCount > 0 ? [this.#mouse, ...this.#hands] : [this.#mouse]) {
      const player = this.router.playerOf(hand.deviceOf());
      if (player > 0) hand.pointer.poll(controls.player(player));
    }
    for (const contact of this.#contacts.values()) this.#place(contact);
  }

  lift(): void {
    for (const { pointer } of [this.#mouse, ...this.#hands]) pointer.lift();
    this.#contacts.clear();
  }

  #handOf({ pointerId, pointerType }: PointerEvent): Hand | undefined {
    const hand = this.#contacts.get(pointerId)?.hand;
    if (hand) return hand;
    if (pointerType === "mouse" || this.router.seatCount === 0) return this.#mouse;
    return this.#lastLifted?.id === pointerId ? this.#lastLifted.hand : undefined;
  }

  #land(event: PointerEvent): void {
    const { router } = this;
    const place = placeOf(event);
    const isShared = event.pointerType !== "mouse" && router.seatCount > 0;
    const hand = isShared ? this.#nearestHand(place) : this.#mouse;
    if (!hand) return;
    const taken = [...this.#contacts.values()].filter((it) => it.hand === hand);
    let number = 1;
    while (taken.some((it) => it.number === number)) number++;
    const isFinger = event.button === 0 && router.binds(hand.deviceOf(), `Finger${number}`);
    const contact = { hand, number: isFinger ? number : 0, place };
    this.#contacts.set(event.pointerId, contact);
    hand.place = place;
    if (isFinger) router.set(hand.deviceOf(), `Finger${number}`, 1);
    // A tap may be over before the next tick.
    this.#place(contact);
  }

  /**
   * A touch is for the nearest player who has no finger down, or else it is somebody new. In a scene
   * that reads fingers, one player may have many.
   */
  #nearestHand(place: Point): Hand | undefined {
    const busy = [...this.#contacts.values()].map(({ hand }) => hand);
    const readsFingers = this.router.binds(this.touches[0], "Finger1");
    const away = ({ place: last = place }: Hand) => Math.hypot(last.x - place.x, last.y - place.y);
    const [nearest] = this.#hands
      .filter((hand) => hand.deviceOf().player > 0 && (readsFingers || !busy.includes(hand)))
      .sort((a, b) => away(a) - away(b));
    return (
      nearest ?? this.#hands.find((hand) => !busy.includes(hand) && hand.deviceOf().player === 0)
    );
  }

  #move(event: PointerEvent): void {
    const contact = this.#contacts.get(event.pointerId);
    if (contact) contact.place = contact.hand.place = placeOf(event);
  }

  #lift({ pointerId }: PointerEvent): void {
    const contact = this.#contacts.get(pointerId);
    if (!contact) return;
    const { hand, number } = contact;
    this.#contacts.delete(pointerId);
    this.#lastLifted = { id: pointerId, hand };
    if (number > 0) this.router.set(hand.deviceOf(), `Finger${number}`, 0);
  }

  #place({ hand, number, place }: Contact): void {
    const player = this.router.playerOf(hand.deviceOf());
    const point = number > 0 && player > 0 && worldPoint(place, this.toWorld);
    if (point) this.router.engine?.controls.player(player).moveFinger(number, point.x, point.y);
  }
}
