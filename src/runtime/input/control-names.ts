const numbered = (prefix: string, first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => `${prefix}${first + index}`);
const prefixed = (prefix: string, names: string) => names.split(" ").map((name) => prefix + name);

/** Physical positions, as `KeyboardEvent.code` names them: `KeyW` is the same key on any layout. */
const KEYS = [
  ...prefixed("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
  ...numbered("Digit", 0, 9),
  ...numbered("F", 1, 12),
  ...numbered("Numpad", 0, 9),
  ...prefixed("Numpad", "Add Subtract Multiply Divide Decimal Enter"),
  ...prefixed("Arrow", "Left Right Up Down"),
  ...["Shift", "Control", "Alt", "Meta", "Bracket"].flatMap((key) => prefixed(key, "Left Right")),
  ...prefixed("", "Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown"),
  ...prefixed("", "Backquote Minus Equal Backslash IntlBackslash Semicolon Quote Comma Period"),
  ...prefixed("", "Slash CapsLock"),
];

/** `Pointer` is the main mouse button or a touch; `PointerOver` is held while it is over the view. */
export const POINTER_BUTTONS = ["Pointer", ...prefixed("Pointer", "Middle Right Over")];
/** Each touch takes the lowest number that is free, and keeps it until it lifts. */
export const FINGERS = numbered("Finger", 1, 10);
const SWIPES = prefixed("Swipe", "Left Right Up Down");

/** In the order of the standard gamepad mapping. */
export const GAMEPAD_BUTTONS = [
  ...prefixed("Gamepad", "South East West North LeftBumper RightBumper LeftTrigger RightTrigger"),
  ...prefixed("Gamepad", "Select Start LeftStick RightStick Up Down Left Right"),
];
/** From -1 to 1, with y pointing up. */
export const GAMEPAD_AXES = prefixed("Gamepad", "LeftX LeftY RightX RightY");

/** Everything that a scene can bind an action to. */
export const CONTROLS: ReadonlySet<string> = new Set([
  ...KEYS,
  ...POINTER_BUTTONS,
  ...FINGERS,
  ...SWIPES,
  ...GAMEPAD_BUTTONS,
  ...GAMEPAD_AXES,
]);

/** The pointer's place in the world travels with the controls under these names. */
export const POINTER_X = "PointerX";
export const POINTER_Y = "PointerY";

/** So does each finger's, as in `Finger2X`. */
export const FINGER_PLACES = FINGERS.flatMap((finger) => [`${finger}X`, `${finger}Y`]);

const PLACES = new Set([POINTER_X, POINTER_Y, ...FINGER_PLACES]);

/** Whether the level of this control is a coordinate. */
export function isPlace(name: string): boolean {
  return PLACES.has(name);
}

/** A trigger or stick counts as held from halfway. */
export function isDown(level: number): boolean {
  return Math.abs(level) >= 0.5;
}
