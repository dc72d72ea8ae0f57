import { Hero, Level, Lives, Maze, Score } from "tickloom/components/maze";
import { el, type Stage, setText } from "tickloom/io/browser";
import { BestScore } from "tickloom/systems/maze";
import { ICONS, icon } from "./icon.ts";
import type { Overlay } from "./overlay.ts";

/** Score, best score, lives, and the time left in a chase. */
export function createPanel(stage: Stage, overlay: Overlay): HTMLElement {
  const [level, score, best, lives, chase] = ["level", "score", "best", "lives", "chase"].map(
    (name) => el("b", { "data-stat": name }),
  );
  const stat = (label: string, value: HTMLElement) =>
    el("div", { className: "tl-stat" }, label, value);
  const blaze = stat("Ablaze", chase);
  blaze.classList.add("blaze");
  const paths = el("button", { className: "tl-button", onclick: () => overlay.toggle() }, "Paths");

  stage.onFrame(() => {
    const { world } = stage.engine;
    const hero = world.only(Hero);
    const { points } = world.read(hero, Score);
    const { chaseTicks } = world.resource(Maze);
    setText(level, world.resource(Level).number);
    setText(score, points.toLocaleString("en"));
    setText(best, Math.max(points, world.storage.getOption(BestScore) ?? 0).toLocaleString("en"));
    setText(lives, world.read(hero, Lives).count);
    setText(chase, chaseTicks > 0 ? `${(chaseTicks * world.deltaTime).toFixed(1)} s` : "–");
    blaze.classList.toggle("lit", chaseTicks > 0);
    paths.ariaPressed = String(overlay.isOn);
  });
  return el(
    "div",
    { className: "panel" },
    el(
      "div",
      { className: "lives", role: "group", "aria-label": "Lives" },
      icon(ICONS.wick),
      lives,
    ),
    stat("Level", level),
    stat("Score", score),
    stat("Best", best),
    blaze,
    paths,
  );
}
