import { CONTROLS } from "tickloom";
import { isTyping, targetOf, worksWidget } from "./focus.ts";
import type { Player } from "./player.ts";

export function listenToKeyboard(area: EventTarget, player: Player, signal: AbortSignal): void {
  const down = new Set<string>();
  /** A clicked button keeps the focus, but the player's next Space is meant for the game. */
  let clicked: HTMLElement | undefined;

  function isForPage(event: KeyboardEvent): boolean {
    if (event.defaultPrevented || isTyping(event)) return true;
    return worksWidget(event) && !targetOf(event)?.contains(clicked ?? null);
  }

  function press(event: KeyboardEvent): void {
    if (event.code === "Tab") clicked = undefined;
    if (!CONTROLS.has(event.code) || isForPage(event)) return;
    const modifiers = modifiersOf(event);
    // Ctrl+S is no step down, unless the game has a use for Ctrl.
    if (!modifiers.every((key) => player.binds(`${key}Left`) || player.binds(`${key}Right`)))
      return;
    if (modifiers.length === 0 && player.binds(event.code)) event.preventDefault();
    down.add(event.code);
    player.set(event.code, 1);
  }

  function release(event: KeyboardEvent): void {
    // Some browsers click the focused button when Space comes up.
    if (event.code === "Space" && down.has("Space") && player.binds("Space"))
      event.preventDefault();
    // macOS reports no other release while Meta is down.
    for (const code of event.key === "Meta" ? [...down] : [event.code]) {
      if (down.delete(code)) player.set(code, 0);
    }
  }

  function noteClick(event: PointerEvent): void {
    clicked = targetOf(event);
  }

  area.addEventListener("keydown", (event) => press(event as KeyboardEvent), { signal });
  // Captured at the window: a release counts wherever the focus has gone since.
  window.addEventListener("keyup", release, { signal, capture: true });
  window.addEventListener("pointerdown", noteClick, { signal, capture: true });
}

function modifiersOf({ ctrlKey, altKey, metaKey }: KeyboardEvent): string[] {
  return [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta"].filter((key) => key !== false);
}
