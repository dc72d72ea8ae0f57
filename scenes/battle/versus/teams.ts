import { defineSystem, type World } from "tickloom";
import { Battle, type Trainer, Trainers } from "tickloom/components/battle";
import { LONGEST_NAME, randomTrainer, startBattle, teamProblems } from "tickloom/systems/battle";
import { answerOf, answerStatusOf, askInSecret } from "tickloom/systems/secrets";
import { setStage } from "../look/index.ts";
import { Telling } from "../look/parts.ts";
import { isPresent, phaseOf, playerOf, SIDES } from "./seats.ts";

const NAMESAKE = " II";

/** Teams are secret too, or whoever picked last could pick against the other. */
export const askForTeams = defineSystem({
  name: "askForTeams",
  run: (world) => askInSecret(world, SIDES.map(playerOf)),
});

/** Whoever takes the seat may not have the secret, and there is no battle yet for them to forfeit. */
export const askAgainForTeams = defineSystem({
  ...askForTeams,
  name: "askAgainForTeams",
  when: (world) =>
    phaseOf(world) === "picking" &&
    SIDES.some(
      (side) => !isPresent(world, side) && answerStatusOf(world, playerOf(side)) === "revealing",
    ),
});

export function fieldTeams(world: World): void {
  const [first, second] = SIDES.map((side) => teamOf(world, side));
  const battle = startBattle(world, [
    { trainer: first, control: "human" },
    { trainer: namedApart(second, first), control: "human" },
  ]);
  world.set(battle, Battle, { takesOpenChoices: false });
  world.resource(Telling).isMirrorable = true;
  setStage(world);
}

/** The view sends only a legal team. A cheat who sends another gets one by lot. */
function teamOf(world: World, side: number): Trainer {
  const trainer = answerOf(world, playerOf(side), Trainers.row);
  const isLegal = trainer && teamProblems(world, trainer).length === 0;
  return isLegal ? trainer : randomTrainer(world, world.random);
}

/** "Left" and "Right" would not do, since each sees their own side on the left. */
function namedApart(trainer: Trainer, other: Trainer): Trainer {
  const name = trainer.name.trim();
  if (name !== other.name.trim()) return trainer;
  const kept = [...name].slice(0, LONGEST_NAME - NAMESAKE.length).join("");
  return { ...trainer, name: kept + NAMESAKE };
}
