import { CONTROLS, GAMEPAD_AXES, type World } from "tickloom";

/** Something that a key can be bound to: an action, or one direction of an axis. */
export interface Slot {
  /** As in "+jump" or "-steer". */
  readonly key: string;
  readonly action: string;
  readonly direction: 1 | -1;
  readonly isAxis: boolean;
  /** The scene's own controls. A stick counts as two, such as "GamepadLeftX+" and "GamepadLeftX-". */
  readonly defaults: readonly string[];
}

type Row = readonly string[] | Partial<Record<"negative" | "positive" | "analog", string[]>>;

const NOT_KEYS = ["Gamepad", "Pointer", "Finger", "Swipe"];

export function isKey(control: string): boolean {
  return CONTROLS.has(control) && !NOT_KEYS.some((start) => control.startsWith(start));
}

export function isOnPad(control: string): boolean {
  return control.startsWith("Gamepad") && (CONTROLS.has(control) || stickOf(control) !== undefined);
}

/** The stick of which this is one direction, if it is. */
export function stickOf(control: string): string | undefined {
  return GAMEPAD_AXES.find((axis) => control === `${axis}+` || control === `${axis}-`);
}

/** The name under which a control at this level is bound. */
export function boundName(control: string, level: number): string {
  return GAMEPAD_AXES.includes(control) ? control + (level < 0 ? "-" : "+") : control;
}

export function slotsOf(world: World): Slot[] {
  const table = world.scene.catalogue.tables.get("input");
  if (!table) return [];
  const rows = world.table(table);
  return rows.names.flatMap((action) => {
    const row = rows.get(action) as Row;
    const slot = (direction: 1 | -1, isAxis: boolean, defaults: readonly string[]): Slot => {
      return { key: (direction < 0 ? "-" : "+") + action, action, direction, isAxis, defaults };
    };
    const ends = (controls: readonly string[], level: number) =>
      controls.map((control) => boundName(control, level));
    if (isList(row)) return [slot(1, false, ends(row, 1))];
    const { negative = [], positive = [], analog = [] } = row;
    const sticks = analog.filter((control) => GAMEPAD_AXES.includes(control));
    return [
      slot(-1, true, [...ends(sticks, -1), ...ends(negative, 1)]),
      slot(1, true, ends([...analog, ...positive], 1)),
    ];
  });
}

function isList(row: Row): row is readonly string[] {
  return Array.isArray(row);
}
