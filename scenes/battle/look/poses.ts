import { sin } from "tickloom";
import type { Pose } from "./parts.ts";

/** How a creature differs from standing on its spot. `forward` and `lean` are toward its foe. */
export interface Posture {
  readonly forward?: number;
  readonly up?: number;
  readonly lean?: number;
  /** Above 0 it is wider and shorter. */
  readonly squash?: number;
  readonly opacity?: number;
}

interface Movement {
  readonly seconds: number;
  readonly next: keyof typeof Pose;
  /** `share` goes from 0 to 1. */
  at(share: number): Posture;
}

/** From 0 up to 1 and back, between two shares. */
function arch(share: number, from = 0, to = 1): number {
  return share <= from || share >= to ? 0 : sin((Math.PI * (share - from)) / (to - from));
}

function movement(seconds: number, at: Movement["at"], next: Movement["next"] = "stand"): Movement {
  return { seconds, at, next };
}

export const MOVEMENTS: Record<keyof typeof Pose, Movement> = {
  away: movement(Infinity, () => ({ opacity: 0 })),
  stand: movement(Infinity, () => ({})),
  enter: movement(0.7, (share) => ({
    forward: -240 * Math.max(0, 1 - share / 0.65),
    up: 80 * arch(share, 0, 0.65),
    squash: 0.2 * arch(share, 0.65, 1),
    opacity: Math.min(1, share * 5),
  })),
  // It lands as the move's beat ends, and is on its way back during the hit's.
  lunge: movement(1.15, (share) => {
    const [crouch, leap] = [arch(share, 0, 0.5), arch(share, 0.42, 1)];
    return {
      forward: 205 * leap * leap - 28 * crouch,
      up: 22 * leap,
      lean: 0.3 * leap - 0.14 * crouch,
      squash: 0.1 * crouch,
    };
  }),
  cast: movement(0.7, (share) => ({
    up: 24 * arch(share, 0.3, 0.9),
    lean: 0.14 * arch(share, 0.3, 1),
    squash: 0.16 * arch(share, 0, 0.35) - 0.1 * arch(share, 0.3, 0.8),
  })),
  reel: movement(0.55, (share) => {
    const shock = Math.min(share * 8, 1) * (1 - share);
    return { forward: -42 * shock, lean: -0.3 * shock };
  }),
  dodge: movement(0.55, (share) => ({
    forward: -70 * arch(share),
    up: 36 * arch(share),
    lean: -0.2 * arch(share),
  })),
  shiver: movement(0.5, (share) => ({
    forward: 8 * sin(share * 32) * (1 - share),
  })),
  leave: movement(
    0.5,
    (share) => ({
      forward: -220 * share * share,
      up: 40 * arch(share),
      opacity: 1 - share * share,
    }),
    "away",
  ),
  faint: movement(
    1,
    (share) => ({
      lean: -0.5 * share * share,
      squash: 0.6 * share * share,
      opacity: Math.min(1, 3 - 3 * share),
    }),
    "away",
  ),
  cheer: movement(2.6, (share) => {
    const hop = sin(share * 4 * Math.PI);
    return { up: 46 * Math.abs(hop), lean: 0.12 * hop };
  }),
};
