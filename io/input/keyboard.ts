import { CONTROLS } from "tickloom";
import { guardClickedButtons, isOnClicked, isTyping, worksWidget } from "./focus.ts";
import type { Listener } from "./player.ts";

export function listenToKeyboard(area: EventTarget, player: Listener, signal: AbortSignal): void {
  const down = new Set<string>();

  function press(event: KeyboardEvent): void {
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
    // macOS reports no other release while Meta is down.
    for (const code of event.key === "Meta" ? [...down] : [event.code]) {
      if (down.delete(code)) player.set(code, 0);
    }
  }

  area.addEventListener("keydown", (event) => press(event as KeyboardEvent), { signal });
  // Captured at the window: a release counts wherever the focus has gone since.
  window.addEventListener("keyup", release, { signal, capture: true });
  // Last, since `press` leaves alone a key whose default has been prevented.
  guardClickedButtons(area, signal);
}

function isForPage(event: KeyboardEvent): boolean {
  return event.defaultPrevented || isTyping(event) || (worksWidget(event) && !isOnClicked(event));
}

function modifiersOf({ ctrlKey, altKey, metaKey }: KeyboardEvent): string[] {
  return [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta"].filter((key) => key !== false);
}
