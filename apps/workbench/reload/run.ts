import type { Scene, Timeline } from "tickloom";
import { isVariant } from "./variant.ts";

/** What has been played, and where the player is in it. */
export interface Run {
  /** The scene that it started with. */
  readonly scene: Scene;
  readonly timeline: Timeline;
  readonly tick: number;
  readonly paused: boolean;
}

/** Whether it holds anything that a fresh start would not bring back. */
export function hasPlayersWork({ scene, timeline }: Run): boolean {
  // Where a pointer rests, and which seats are empty, are recorded with nobody's doing.
  const isAction = (control: string) =>
    !["PointerX", "PointerY", "$away"].some((name) => control.endsWith(name));
  return (
    isVariant(scene) ||
    timeline.inputs
      .entries()
      .some(([, { commands, controls = {} }]) => commands || Object.keys(controls).some(isAction))
  );
}
