import { POINTER_X, POINTER_Y } from "../input/control-names.ts";
import { AWAY } from "../input/players.ts";

/**
 * One player's keys, buttons and pointer, as they are outside the world. A control is a name such as
 * `"KeyA"`, or an action or axis of the scene.
 */
export abstract class PlayerControls {
  /** A key is at 0 or 1, and a stick anywhere from -1 to 1. */
  abstract set(control: string, level: number): void;

  press(control: string): void {
    this.set(control, 1);
  }

  release(control: string): void {
    this.set(control, 0);
  }

  /** Held for one tick. */
  tap(control: string): void {
    this.press(control);
    this.release(control);
  }

  /** In world coordinates. */
  movePointer(x: number, y: number): void {
    this.set(POINTER_X, x);
    this.set(POINTER_Y, y);
  }

  /** In world coordinates. Fingers count from 1, and `press("Finger1")` puts the first down. */
  moveFinger(number: number, x: number, y: number): void {
    this.set(`Finger${number}X`, x);
    this.set(`Finger${number}Y`, y);
  }

  /** Empties the player's seat, in a scene with `"players"`. All are present until they leave. */
  leave(): void {
    this.set(AWAY, 1);
  }

  /** Undoes `leave`. */
  join(): void {
    this.set(AWAY, 0);
  }
}
