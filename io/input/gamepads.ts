import { GAMEPAD_AXES, GAMEPAD_BUTTONS } from "tickloom";
import type { Listener } from "./player.ts";

/** Of full tilt. A worn stick rests up to about this far off centre. */
const STICK_DEAD_ZONE = 0.2;
const TRIGGER_DEAD_ZONE = 0.05;
/** Levels between rest and full: finer than a thumb, coarser than a sensor's noise. */
const STEPS = 32;

export interface Pad {
  readonly mapping?: string;
  readonly axes: readonly number[];
  readonly buttons: readonly { value: number }[];
}

/** False over plain HTTP in some browsers, and in a frame whose page forbids them. */
export function mayUseGamepads(): boolean {
  try {
    navigator.getGamepads();
    return true;
  } catch {
    return false;
  }
}

/** All standard pads work the same controls, and the one that is pushed furthest wins. */
export function pollGamepads(pads: readonly (Pad | null)[], player: Pick<Listener, "set">): void {
  GAMEPAD_BUTTONS.forEach((control, index) => {
    player.set(control, furthest(pads, buttonLevel, index));
  });
  GAMEPAD_AXES.forEach((control, index) => {
    player.set(control, furthest(pads, axisLevel, index));
  });
}

function furthest(pads: readonly (Pad | null)[], read: typeof axisLevel, index: number): number {
  let most = 0;
  for (const pad of pads) {
    const level = pad && isStandard(pad) ? read(pad, index) : 0;
    if (Math.abs(level) > Math.abs(most)) most = level;
  }
  return Math.round(most * STEPS) / STEPS;
}

/** Any other numbers its buttons and axes in a way of its own: its "stick" may be a trigger. */
export function isStandard({ mapping = "standard" }: Pad): boolean {
  return mapping === "standard";
}

function buttonLevel(pad: Pad, index: number): number {
  return beyond(TRIGGER_DEAD_ZONE, pad.buttons[index]?.value ?? 0);
}

/** The dead zone is a circle, so that a stick keeps its direction near the axes. */
function axisLevel({ axes }: Pad, index: number): number {
  const isY = index % 2 === 1;
  const value = axes[index] ?? 0;
  const tilt = Math.hypot(value, axes[isY ? index - 1 : index + 1] ?? 0);
  if (tilt <= STICK_DEAD_ZONE) return 0;
  return ((isY ? -value : value) / tilt) * beyond(STICK_DEAD_ZONE, tilt);
}

/** 0 at the edge of the dead zone, rising to 1. */
function beyond(deadZone: number, level: number): number {
  return Math.max(0, Math.min(1, (level - deadZone) / (1 - deadZone)));
}
