import { GAMEPAD_AXES } from "tickloom";

/** What a player plays with. A keyboard that two people share is two devices. */
export type DeviceKind = "keyboard" | "left keys" | "right keys" | "gamepad" | "touch";

/** Something that one person can hold, and what they are pressing on it. */
export class Device {
  /** 0 until it has joined. */
  player = 0;
  /** For a gamepad that is unplugged: since when, in milliseconds. */
  lostAt: number | undefined;
  /** Holds no zeros. */
  readonly held = new Map<string, number>();
  /** Controls that are down, but whose press was not for the game. Each counts again once it is up. */
  readonly spent = new Set<string>();

  constructor(public kind: DeviceKind) {}

  /** A stick is never spent, since it would be dead until it came to rest. */
  spend(controls: Iterable<string>): void {
    for (const control of controls) {
      if (this.held.has(control) && !GAMEPAD_AXES.includes(control)) this.spent.add(control);
    }
  }

  letGo(): void {
    this.held.clear();
    this.spent.clear();
  }
}
