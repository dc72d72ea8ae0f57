import type { DeviceKind } from "./device.ts";
import { type Slot, stickOf } from "./slots.ts";

export const DEVICE_LABELS: Readonly<Record<DeviceKind, string>> = {
  keyboard: "Keyboard",
  "left keys": "Left keys",
  "right keys": "Right keys",
  gamepad: "Gamepad",
  touch: "Touch",
};

const ARROWS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

const SPECIAL: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    Object.entries(ARROWS).flatMap(([way, arrow]) => [
      [`Arrow${way}`, arrow],
      [`Gamepad${way}`, `D-pad ${arrow}`],
    ]),
  ),
  GamepadSouth: "Button A",
  GamepadEast: "Button B",
  GamepadWest: "Button X",
  GamepadNorth: "Button Y",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/** As in "F", "←", "Shift left" or "Left stick ↑". */
export function controlLabel(control: string): string {
  const stick = stickOf(control);
  if (!stick) return SPECIAL[control] ?? inWords(control.replace(/^(Key|Digit|Gamepad)/, ""));
  const [less, more] = stick.endsWith("X") ? "←→" : "↓↑";
  return `${stick.includes("Left") ? "Left" : "Right"} stick ${control.endsWith("-") ? less : more}`;
}

/** The words for an action, or for the negative and the positive end of an axis, by its name. */
export type ActionLabels = Readonly<Record<string, string | readonly [string, string]>>;

/** Without a label, the end of an axis is named after the way that its keys point. */
export function slotLabel(
  { action, direction, isAxis, defaults }: Slot,
  labels: ActionLabels,
): string {
  const given = Object.hasOwn(labels, action) ? labels[action] : inWords(action);
  if (typeof given !== "string") return given[direction < 0 ? 0 : 1];
  if (!isAxis) return given;
  const arrow = [...defaults.map(controlLabel).join("")].find((it) => "←→↑↓".includes(it));
  return `${given} ${arrow ?? (direction < 0 ? "−" : "+")}`;
}

/** "fireLaser" is "Fire laser". */
function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])([A-Z][a-z]+|[A-Z\d]+)/g, (word) =>
    word.length > 1 ? ` ${word.toLowerCase()}` : ` ${word}`,
  );
  return words.charAt(0).toUpperCase() + words.slice(1);
}
