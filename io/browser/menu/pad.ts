import { GAMEPAD_BUTTONS } from "tickloom";
import { isStandard, type Pad } from "../../input/gamepads.ts";
import { actionOf, isDirection } from "./presses.ts";

/** Milliseconds from a press to its first repeat, and from one repeat to the next. */
const REPEAT = { delay: 400, interval: 110 };
/** Of full tilt. A stick counts from the first and until the second, so that a tremor is one press. */
const TILT = { press: 0.6, release: 0.4 };

export interface Press {
  readonly control: string;
  readonly isRepeat: boolean;
}

/** Turns the state of the pads into presses, as a keyboard gives them. The left stick is a d-pad. */
export class PadPresses {
  /** When each control that is down repeats next. */
  readonly #down = new Map<string, number>();
  #stick: string | undefined;

  poll(all: readonly (Pad | null)[], now: number): Press[] {
    const pads = all.filter((pad) => pad !== null).filter(isStandard);
    this.#stick = pads.map((pad) => this.#stickOf(pad)).find(Boolean);
    const presses: Press[] = [];
    for (const [index, control] of GAMEPAD_BUTTONS.entries()) {
      const isDown =
        control === this.#stick || pads.some((pad) => pad.buttons[index]?.value >= 0.5);
      const due = this.#down.get(control);
      if (!isDown) this.#down.delete(control);
      else if (due === undefined || now >= due) {
        const wait = due === undefined ? REPEAT.delay : REPEAT.interval;
        this.#down.set(control, isDirection(actionOf(control)) ? now + wait : Infinity);
        presses.push({ control, isRepeat: due !== undefined });
      }
    }
    return presses;
  }

  /** What is down now does nothing more until it is let go. */
  ignoreHeld(): void {
    for (const control of this.#down.keys()) this.#down.set(control, Infinity);
  }

  #stickOf({ axes: [x = 0, y = 0] }: Pad): string | undefined {
    const tilts = new Map([
      ["GamepadLeft", -x],
      ["GamepadRight", x],
      ["GamepadUp", -y],
      ["GamepadDown", y],
    ]);
    if ((tilts.get(this.#stick ?? "") ?? 0) >= TILT.release) return this.#stick;
    const most = Math.max(TILT.press, ...tilts.values());
    return [...tilts.keys()].find((control) => tilts.get(control) === most);
  }
}
