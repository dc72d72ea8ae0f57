import { watch } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { fadeOut, flash } from "tickloom/systems/effects";
import { Bitten, GRACE_SECONDS, Hit } from "./damage.ts";
import { heroOf } from "./hero.ts";
import { Spent } from "./shots.ts";
import { Blasted } from "./weapons.ts";

const EYE = { presentation: true, borrowed: true };
const RING = { flare: "#ffc46b", storm: "#9fdcff" };

export const flinch = watch(
  Hit,
  (world, { foe }) => flash(world, foe, { colour: "#ff5040", seconds: 0.12 }),
  EYE,
);

export const wince = watch(
  Bitten,
  (world) => flash(world, heroOf(world), { colour: "#ff4040c0", seconds: GRACE_SECONDS }),
  EYE,
);

export const burnOut = watch(
  Spent,
  (world, { shot }) => fadeOut(world, shot, { seconds: 0.15, scale: 0.3 }),
  EYE,
);

export const showBlast = watch(
  Blasted,
  (world, { kind, x, y, radius }) => {
    const ring = Sprite({ frame: "ring", width: 2 * radius, tint: RING[kind], layer: 5 });
    fadeOut(world, [Position({ x, y }), ring], { seconds: 0.35, scale: 1.2 });
    if (kind !== "storm") return;
    const flipX = Math.floor(x) % 2 === 0;
    const bolt = Sprite({ frame: "lightning", width: 70, pivotY: 0, flipX, layer: 7 });
    fadeOut(world, [Position({ x, y }), bolt], { seconds: 0.25, ease: "quadIn" });
  },
  EYE,
);
