import { Finished, Match } from "tickloom/components/football";
import { el, type Stage, setText } from "tickloom/io/browser";
import { RESULT_SECONDS, Result } from "../../friendly/match.ts";
import { card, resultOf } from "../cards.ts";
import { createStatistics } from "../scoreboard.ts";
import { isLobby } from "./lobby.ts";

export function createResult(stage: Stage): HTMLElement {
  const title = el("h2", { className: "tl-title" });
  const hint = el("p", { className: "tl-muted" }, "Press pass to play again");
  const result = card(
    title,
    createStatistics(stage, () => stage.engine.world.only(Match)),
    hint,
  );
  result.classList.add("result");
  stage.onFrame(() => {
    const { world } = stage.engine;
    result.hidden = isLobby(stage) || world.query(Finished).length === 0;
    if (result.hidden) return;
    setText(title, resultOf(stage));
    const mayGoOn = world.read(Result).ticksShown >= world.ticksIn(RESULT_SECONDS);
    hint.style.visibility = mayGoOn ? "" : "hidden";
  });
  return result;
}
