import { Match } from "tickloom/components/football";
import { defineView, el, menu, type Stage, setText, touchControls } from "tickloom/io/browser";
import { controlsButton } from "tickloom/io/players";
import { button, toggle } from "../buttons.ts";
import { createBanner } from "../cards.ts";
import { InstantReplay } from "../replay.ts";
import { createScoreboard } from "../scoreboard.ts";
import { createLineUp } from "./line-up.ts";
import { createLobby, isLobby } from "./lobby.ts";
import { createResult } from "./result.ts";
import "../view.css";
import "./friendly.css";

const LABELS = {
  moveX: ["Run left", "Run right"],
  moveY: ["Run down", "Run up"],
  pass: "Pass, or switch",
  shoot: "Shoot, or chase",
} as const;

const TOUCH = { stick: { x: "moveX", y: "moveY" }, buttons: { Pass: "pass", Shoot: "shoot" } };

/** One view for the lobby and the match. */
export default defineView((stage) => {
  const match = () => stage.engine.world.only(Match);
  const replay = new InstantReplay(stage, () => (isLobby(stage) ? 0 : match()));
  const scoreboard = createScoreboard(stage, match);
  const pause = button("Pause", () => {
    stage.engine.paused = !stage.engine.paused;
  });
  const replays = toggle(stage, "Replays", replay);
  const buttons = el(
    "div",
    { className: "buttons" },
    controlsButton(stage, LABELS),
    pause,
    replays,
  );

  stage.root.classList.add("football", "friendly");
  stage.root.append(
    menu(stage, el("div", { className: "band top" }, buttons, scoreboard), {
      toggle: ["Escape", "GamepadSelect"],
    }),
    createLineUp(stage),
    createLobby(stage, addTouchControls(stage)),
    createBanner(stage, replay),
    createResult(stage),
  );
  stage.onFrame(() => {
    const { paused, onlinePlayer } = stage.engine;
    scoreboard.hidden = isLobby(stage);
    pause.hidden = replays.hidden = onlinePlayer !== undefined;
    setText(pause, paused ? "Go on" : "Pause");
  });
});

/** Gives the button that shows a second set, for somebody across the table. */
function addTouchControls(stage: Stage): HTMLElement {
  const second = { isOn: false };
  const opener = toggle(stage, "Two on this screen", second);
  const opposite = touchControls(stage, { ...TOUCH, opposite: true });
  touchControls(stage, TOUCH);
  opener.classList.add("tl-touch-only");
  stage.onFrame(() => {
    opener.hidden = stage.engine.onlinePlayer !== undefined;
    opposite.hidden = opener.hidden || !second.isOn;
  });
  return opener;
}
