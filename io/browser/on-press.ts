import { GAMEPAD_BUTTONS } from "tickloom";
import { isTyping, worksWidget } from "tickloom/io/input";
import { isStandard, mayUseGamepads } from "../input/gamepads.ts";
import type { Stage } from "./stage.ts";

/**
 * Gives a view keys and gamepad buttons of its own, by their names in a scene's "input". They work
 * while the game is paused or over, when no tick reads that input, and no recording holds them.
 */
export function onPress(
  stage: Pick<Stage, "onFrame" | "signal">,
  controls: readonly string[],
  listener: () => void,
): void {
  function press(event: KeyboardEvent): void {
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (isShortcut || event.repeat || isTyping(event) || worksWidget(event)) return;
    if (controls.includes(event.code)) listener();
  }
  window.addEventListener("keydown", press, { signal: stage.signal });

  const buttons = controls.map((name) => GAMEPAD_BUTTONS.indexOf(name)).filter((at) => at >= 0);
  if (buttons.length === 0 || !mayUseGamepads()) return;
  let wasDown = false;
  stage.onFrame(() => {
    const pads = navigator.getGamepads().filter((pad) => pad && isStandard(pad));
    const isDown = pads.some((pad) => buttons.some((at) => pad?.buttons[at]?.pressed));
    if (isDown && !wasDown) listener();
    wasDown = isDown;
  });
}
