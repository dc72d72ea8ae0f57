import { defineView } from "tickloom/io/browser";
import { type Contender, sceneWithDuel } from "tickloom/systems/battle";
import { shownBattle } from "../look/parts.ts";
import { createBuilder } from "./builder/index.ts";
import { createLobby } from "./builder/lobby.ts";
import { createFight } from "./fight/index.ts";
import { openAndPlay } from "./fight/playback.ts";
import { guardAgainstRepeats } from "./presses.ts";
import { newSeed } from "./widgets.ts";

/** The builder shows while the arena is empty, and hands the battle nothing but two trainers. */
export default defineView((stage) => {
  const start = (contenders: readonly [Contender, Contender]) =>
    openAndPlay(stage, sceneWithDuel(stage.scene, contenders, newSeed()));
  const builder = createBuilder(stage, (desk, edit) => createLobby(desk, edit, start));
  const fight = createFight(stage, {
    again: {
      label: "Rematch",
      run: () => openAndPlay(stage, stage.scene.with({ seed: newSeed() })),
    },
    leave: { label: "Back to teams", run: () => openAndPlay(stage, "./play.scene.json") },
  });
  stage.root.append(builder, ...fight);
  guardAgainstRepeats(stage.root, stage.signal);
  const showBuilder = () => {
    builder.hidden = shownBattle(stage.engine.world) !== 0;
  };
  stage.onReset(showBuilder);
  showBuilder();
});
