import { defineCommand, defineSystem, type World } from "tickloom";
import { forfeit } from "tickloom/systems/battle";
import { answerStatusOf, askInSecret } from "tickloom/systems/secrets";
import { shownBattle } from "../look/parts.ts";
import { sayOfSide } from "../look/telling.ts";
import { trainerOf } from "../look/wording.ts";
import { isPresent, phaseOf, playerOf, SIDES, sideOf, Versus } from "./seats.ts";

/** Time for a reload on a slow phone. After it the other side may claim the win, or wait on. */
export const PATIENCE_SECONDS = 15;

/** The last to reveal has seen the other's choice, so keeping quiet must cost as much as leaving. */
export function isHoldingUp(world: World, side: number): boolean {
  return !isPresent(world, side) || answerStatusOf(world, playerOf(side)) === "revealing";
}

export function isOutOfPatience(world: World, side: number): boolean {
  return world.read(Versus).heldUpFor[side] >= world.ticksIn(PATIENCE_SECONDS);
}

export const countHoldUps = defineSystem({
  name: "countHoldUps",
  when: (world) => phaseOf(world) === "fighting",
  run(world) {
    const limit = world.ticksIn(PATIENCE_SECONDS);
    const { heldUpFor } = world.read(Versus);
    world.resource(Versus).heldUpFor = heldUpFor.map((ticks, side) =>
      isHoldingUp(world, side) ? Math.min(limit, ticks + 1) : 0,
    );
  },
});

/** `reason` follows the trainer's name in the log. */
export function lose(world: World, side: number, reason: string): void {
  const battle = shownBattle(world);
  sayOfSide(world, side, `${trainerOf(world, battle, side)} ${reason}`);
  askInSecret(world, []);
  forfeit(world, battle, side);
}

const unlessFighting = (world: World) =>
  phaseOf(world) === "fighting" ? undefined : "no battle is under way";

export const Resign = defineCommand({
  name: "Resign",
  refuse: unlessFighting,
  run: (world, _, player) => lose(world, sideOf(player), "resigns."),
});

export const ClaimWin = defineCommand({
  name: "ClaimWin",
  refuse: (world, _, player) =>
    unlessFighting(world) ??
    (isOutOfPatience(world, 1 - sideOf(player)) ? undefined : "the other side still has time"),
  run: (world, _, player) => lose(world, 1 - sideOf(player), "is out of time."),
});

export const Rematch = defineCommand({
  name: "Rematch",
  refuse: (world) => (phaseOf(world) === "over" ? undefined : "the battle is not over"),
  run(world, _, player) {
    world.resource(Versus).wantsRematch = world
      .read(Versus)
      .wantsRematch.with(sideOf(player), true);
  },
});

/** It goes back to picking teams once everyone who is still there has asked. */
export const startRematch = defineSystem({
  name: "startRematch",
  when: (world) => phaseOf(world) === "over",
  run(world) {
    const { wantsRematch } = world.read(Versus);
    const present = SIDES.filter((side) => isPresent(world, side));
    if (present.length > 0 && present.every((side) => wantsRematch[side]))
      world.loadScene("./versus.scene.json");
  },
});
