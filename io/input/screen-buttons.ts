import { targetOf } from "./focus.ts";
import type { Player } from "./player.ts";

const LEVEL_EVENT = "tl-level";
const RESERVE_EVENT = "tl-reserve";

/** How an on-screen stick sets an action or control, given the element that holds the buttons. */
export function sendLevel(area: HTMLElement, control: string, level: number): void {
  area.dispatchEvent(new CustomEvent(LEVEL_EVENT, { detail: { control, level } }));
}

/** How a menu keeps a gamepad's controls from the game, until its next call. */
export function reserveControls(area: HTMLElement, controls: readonly string[]): void {
  area.dispatchEvent(new CustomEvent(RESERVE_EVENT, { detail: controls }));
}

/** An element with `data-control="jump"` holds that action or control while it is pressed. */
export function listenToScreenButtons(
  area: HTMLElement,
  player: Player,
  signal: AbortSignal,
): void {
  const heldByPointer = new Map<number, string>();

  function press(event: PointerEvent): void {
    const control = controlOf(event);
    if (!control || event.button !== 0) return;
    heldByPointer.set(event.pointerId, control);
    player.set(control, 1);
  }

  function release({ pointerId }: PointerEvent): void {
    const control = heldByPointer.get(pointerId);
    heldByPointer.delete(pointerId);
    if (control && ![...heldByPointer.values()].includes(control)) player.set(control, 0);
  }

  function tapByKeyboard(event: MouseEvent): void {
    const control = controlOf(event);
    if (control && event.detail === 0) player.tap(control);
  }

  function setLevel({ detail }: CustomEvent<{ control: string; level: number }>): void {
    player.set(detail.control, detail.level);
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
