import { halfOf } from "./halves.ts";
import { isKey, isOnPad, type Slot, stickOf } from "./slots.ts";

/** Whose controls: a keyboard's, those of one half of it, or those of one player's gamepad. */
export type LayoutName = "keyboard" | "left keys" | "right keys" | `gamepad ${number}`;

/** The controls that a person has put in the place of the scene's, by slot. */
export type Changes = Readonly<Record<string, string[]>>;

/** Which of a device's controls work which action. */
export class Layout {
  constructor(
    readonly name: LayoutName,
    readonly changes: Changes = {},
  ) {}

  get isForPad(): boolean {
    return this.name.startsWith("gamepad");
  }

  /** Whether the control is on this kind of device. */
  offers(control: string): boolean {
    return this.isForPad ? isOnPad(control) : isKey(control);
  }

  /** Whether the person has chosen this control themselves. */
  hasChosen(control: string): boolean {
    return Object.values(this.changes).some((controls) => controls.includes(control));
  }

  changesAnyOf(slots: readonly Slot[]): boolean {
    return slots.some(({ key }) => key in this.changes);
  }

  controlsOf({ key, defaults }: Slot): string[] {
    const isWhole = this.isForPad || this.name === "keyboard";
    return (
      this.changes[key] ??
      defaults.filter(
        (control) => this.offers(control) && (isWhole || halfOf(control) === this.name),
      )
    );
  }

  /** A slot that loses its only control to this one gets this one's in return. */
  with(slot: Slot, control: string, slots: readonly Slot[]): Layout {
    const before = this.controlsOf(slot);
    const changes = { ...this.changes, [slot.key]: [control] };
    for (const other of before.includes(control) ? [] : slots) {
      const controls = this.controlsOf(other);
      if (!controls.includes(control)) continue;
      changes[other.key] = controls.length === 1 ? before : controls.filter((it) => it !== control);
    }
    return new Layout(this.name, changes);
  }

  /** How far the slot is pushed, from 0 to 1. */
  levelOf(slot: Slot, held: ReadonlyMap<string, number>): number {
    const levels = this.controlsOf(slot).map((control) => {
      const stick = stickOf(control);
      return (held.get(stick ?? control) ?? 0) * (stick && control.endsWith("-") ? -1 : 1);
    });
    return Math.max(0, ...levels);
  }
}
