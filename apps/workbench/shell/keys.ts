import type { Game } from "tickloom/io/browser";
import { isTyping } from "tickloom/io/input";

/** Whether a key press is meant for neither the browser, a text field nor the game. */
export function isForWorkbench(event: KeyboardEvent, game: Game): boolean {
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  // The game has prevented the default of a key that a player chose for themselves.
  const isGames = game.engine.input.binds(event.code) || event.defaultPrevented;
  return !isShortcut && !isTyping(event) && !isGames;
}
