import { targetOf } from "./focus.ts";
import type { Listener, Player } from "./player.ts";

const LEVEL_EVENT = "tl-level";
const RESERVE_EVENT = "tl-reserve";

/** What an on-screen stick reports. */
interface StickLevel {
  readonly stick: HTMLElement;
  readonly control: string;
  readonly level: number;
}

/** How an on-screen stick sets an action or control, given the element that holds the buttons. */
export function sendLevel(area: HTMLElement, detail: StickLevel): void {
  area.dispatchEvent(new CustomEvent(LEVEL_EVENT, { detail }));
}

/** How a menu keeps a gamepad's controls from the game, until its next call. */
export function reserveControls(area: HTMLElement, controls: readonly string[]): void {
  area.dispatchEvent(new CustomEvent(RESERVE_EVENT, { detail: controls }));
}

/** An element with `data-control="jump"` holds that action or control while it is pressed. */
export function listenToScreenButtons(
  area: HTMLElement,
  player: Listener & Pick<Player, "reserve">,
  signal: AbortSignal,
  ownerOf = (_: HTMLElement | undefined): Listener => player,
): void {
  const heldByPointer = new Map<number, { control: string; owner: Listener }>();

  function press(event: PointerEvent): void {
    const control = controlOf(event);
    if (!control || event.button !== 0) return;
    const owner = ownerOf(targetOf(event));
    heldByPointer.set(event.pointerId, { control, owner });
    owner.set(control, 1);
  }

  function release({ pointerId }: PointerEvent): void {
    const held = heldByPointer.get(pointerId);
    if (!held) return;
    heldByPointer.delete(pointerId);
    const { control, owner } = held;
    const others = [...heldByPointer.values()];
    if (!others.some((it) => it.control === control && it.owner === owner)) owner.set(control, 0);
  }

  function tapByKeyboard(event: MouseEvent): void {
    const control = controlOf(event);
    if (control && event.detail === 0) ownerOf(targetOf(event)).tap(control);
  }

  function setLevel({ detail }: CustomEvent<StickLevel>): void {
    ownerOf(detail.stick).set(detail.control, detail.level);
  }

  function reserve({ detail }: CustomEvent<readonly string[]>): void {
    player.reserve(detail);
  }

  area.addEventListener(RESERVE_EVENT, (event) => reserve(event as CustomEvent), { signal });
  area.addEventListener(LEVEL_EVENT, (event) => setLevel(event as CustomEvent), { signal });
  area.addEventListener("pointerdown", press, { signal });
  area.addEventListener("click", tapByKeyboard, { signal });
  // A long touch would open the menu.
  area.addEventListener("contextmenu", (e) => controlOf(e) && e.preventDefault(), { signal });
  // At the window, since the button may be gone by then.
  window.addEventListener("pointerup", release, { signal, capture: true });
  window.addEventListener("pointercancel", release, { signal, capture: true });
  window.addEventListener("blur", () => heldByPointer.clear(), { signal });
}

function controlOf(event: Event): string | undefined {
  return targetOf(event)?.closest<HTMLElement>("[data-control]:not(:disabled)")?.dataset.control;
}
