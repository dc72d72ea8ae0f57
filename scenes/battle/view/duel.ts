import { Random } from "tickloom";
import { defineView } from "tickloom/io/browser";
import { type Contender, randomTrainer, sceneWithDuel } from "tickloom/systems/battle";
import { createFight } from "./fight/index.ts";
import { openAndPlay } from "./fight/playback.ts";
import { guardAgainstRepeats } from "./presses.ts";
import { newSeed } from "./widgets.ts";

/** The battle screen alone, with no team builder. */
export default defineView((stage) => {
  function drawNewTeams(): void {
    const random = new Random(newSeed());
    const computer = (name: string): Contender => ({
      trainer: randomTrainer(stage.engine.world, random, { name }),
      control: "computer",
    });
    openAndPlay(stage, sceneWithDuel(stage.scene, [computer("Dusk"), computer("Dawn")], newSeed()));
  }
  const newTeams = { label: "New teams", run: drawNewTeams };
  stage.root.append(...createFight(stage, { again: newTeams }));
  guardAgainstRepeats(stage.root, stage.signal);
});
