import { Human, Match } from "tickloom/components/football";
import { defineView, el, menu, type Stage, touchControls } from "tickloom/io/browser";
import { createButtons } from "./buttons.ts";
import { createCards } from "./cards.ts";
import { Overlay } from "./overlay.ts";
import { InstantReplay } from "./replay.ts";
import { createScoreboard, createStatistics } from "./scoreboard.ts";
import { Standings } from "./standings.ts";
import { Zoom } from "./zoom.ts";
import "./view.css";

/** One view for all three scenes. It shows the match in focus or, with none, the whole league. */
export default defineView((stage) => {
  const { world } = stage.engine;
  const isLeague = world.query(Match).length > 1;
  const league = isLeague ? { zoom: new Zoom(stage), standings: new Standings(stage) } : undefined;
  const focus = () => (league ? league.zoom.focus : stage.engine.world.only(Match));
  const overlay = new Overlay(stage, focus);
  const replay = new InstantReplay(stage, focus);

  const bar = el(
    "div",
    { className: "band top" },
    ...createButtons(stage, overlay, replay, league),
    createScoreboard(stage, focus),
  );

  stage.root.classList.add("football");
  stage.root.append(
    overlay.canvas,
    menu(stage, bar, { toggle: ["Escape", "GamepadSelect"] }),
    el("div", { className: "band bottom" }, createStatistics(stage, focus)),
    ...(league ? [league.standings.element] : []),
  );
  if (world.query(Human).length > 0) {
    stage.engine.paused = true;
    addTouchControls(stage);
  }
  stage.root.append(...createCards(stage, replay, league?.standings));
});

/** They take the place of the statistics, which come back in a pause and at full time. */
function addTouchControls(stage: Stage): void {
  const controls = touchControls(stage, {
    stick: { x: "moveX", y: "moveY" },
    buttons: { Pass: "pass", Shoot: "shoot" },
  });
  stage.onFrame(() => {
    controls.hidden = stage.engine.paused || stage.engine.status === "stopped";
  });
}
