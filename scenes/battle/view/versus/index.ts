import { defineView } from "tickloom/io/browser";
import { joinPanel } from "tickloom/io/players";
import { SecretKeeper } from "tickloom/io/secrets";
import { phaseOf } from "../../versus/seats.ts";
import { createBuilder } from "../builder/index.ts";
import { Log } from "../fight/log.ts";
import { createScreen } from "../fight/screen.ts";
import { guardAgainstRepeats } from "../presses.ts";
import { createLobby } from "./lobby.ts";
import { createMenu } from "./menu.ts";
import { createNumbers } from "./numbers.ts";
import { createPlayers } from "./players.ts";
import { isMirrored } from "./standing.ts";
import "./versus.css";

/** Each player's own side of an online battle, or a spectator's view of both. */
export default defineView((stage) => {
  const keeper = new SecretKeeper(stage);
  const log = new Log(stage);
  const builder = createBuilder(stage, (desk, edit) => createLobby(desk, edit, keeper));
  const fight = createScreen(stage, {
    menu: createMenu(stage, keeper, log),
    log,
    aside: createPlayers(stage),
  });
  fight.append(createNumbers(stage));
  // Nobody joins by a press here, so this only takes the page's own bar away.
  joinPanel(stage);
  stage.root.classList.add("online-battle");
  stage.root.append(builder, fight);
  guardAgainstRepeats(stage.root, stage.signal);
  stage.onFrame(() => {
    builder.hidden = phaseOf(stage.engine.world) !== "picking";
    stage.root.classList.toggle("mirrored", isMirrored(stage));
  });
});
