import { isTyping } from "tickloom/io/input";
import type { Direction } from "./spatial.ts";

export type Action = Direction | "confirm" | "back";

const CONTROLS: Readonly<Record<Action, readonly string[]>> = {
  left: ["ArrowLeft", "KeyA", "GamepadLeft"],
  right: ["ArrowRight", "KeyD", "GamepadRight"],
  up: ["ArrowUp", "KeyW", "GamepadUp"],
  down: ["ArrowDown", "KeyS", "GamepadDown"],
  confirm: ["Enter", "NumpadEnter", "Space", "GamepadSouth", "GamepadStart"],
  back: ["Escape", "GamepadEast"],
};

/** What an open menu keeps from the game, of a gamepad. */
export const PAD_CONTROLS = [
  ...Object.values(CONTROLS).flat(),
  "GamepadLeftX",
  "GamepadLeftY",
].filter((name) => name.startsWith("Gamepad"));

export function actionOf(control: string): Action | undefined {
  return (Object.keys(CONTROLS) as Action[]).find((action) => CONTROLS[action].includes(control));
}

export function isDirection(action: Action | undefined): action is Direction {
  return action !== undefined && action !== "confirm" && action !== "back";
}

/** The key that a list or a grid of the view's own would listen for. */
export function arrowKeyOf(direction: Direction): string {
  return CONTROLS[direction][0];
}

/** Whether a field has a use for the key. Up and down still leave a line of text. */
export function isForField(event: KeyboardEvent, field: Element | undefined): boolean {
  if (!isTyping(event)) return false;
  if (field instanceof HTMLSelectElement) return !/^(Arrow|Escape)/.test(event.code);
  return !(field instanceof HTMLInputElement && /^Arrow(Up|Down)/.test(event.code));
}
