import { defineSystem, type World, z } from "tickloom";
import { Battle, MOST_CREATURES } from "tickloom/components/battle";
import { Move, Switch, sidesToChoose } from "tickloom/systems/battle";
import { answerOf, answerStatusOf, askInSecret } from "tickloom/systems/secrets";
import { shownBattle, Telling } from "../look/parts.ts";
import { isHoldingUp, isOutOfPatience, lose } from "./endings.ts";
import { phaseOf, playerOf, SIDES } from "./seats.ts";

/** For the last blow's sparks to die down before the picture stands still. */
const SETTLE_SECONDS = 0.6;

/** A side's answer in a turn. */
export const Choice = z.object({
  action: z.enum(["move", "switch"]),
  slot: z.int().check(z.minimum(0), z.lt(MOST_CREATURES)),
});
export type Choice = z.infer<typeof Choice>;

export const askForChoices = defineSystem({
  name: "askForChoices",
  when: (world) => phaseOf(world) === "fighting" && !isAsking(world),
  run(world) {
    const battle = shownBattle(world);
    if (world.get(battle, Battle).hold > 0) return;
    const sides = sidesToChoose(world, battle);
    if (sides.length > 0) askInSecret(world, sides.map(playerOf));
  },
});

/** A second try would be made with the other's choice known, so an illegal one loses the battle. */
export function makeChoices(world: World): void {
  for (const side of sidesToChoose(world, shownBattle(world))) {
    if (isAccepted(world, side)) continue;
    lose(world, side, "made a choice that is not allowed.");
    return;
  }
}

/** While people think, no tick runs, and so nothing is sent. */
export const waitForChoices = defineSystem({
  name: "waitForChoices",
  when: (world) => phaseOf(world) === "fighting" && isAsking(world),
  run(world) {
    const isSettled = world.tick - world.read(Telling).busyAt >= world.ticksIn(SETTLE_SECONDS);
    const isCounting = SIDES.some(
      (side) => isHoldingUp(world, side) && !isOutOfPatience(world, side),
    );
    if (isSettled && !isCounting) world.waitForInput();
  },
});

function isAccepted(world: World, side: number): boolean {
  const choice = answerOf(world, playerOf(side), Choice);
  if (!choice) return false;
  const command = choice.action === "move" ? Move : Switch;
  return world.send(command, { side, slot: choice.slot }) === undefined;
}

function isAsking(world: World): boolean {
  return SIDES.some((side) => answerStatusOf(world, playerOf(side)) !== "unasked");
}
