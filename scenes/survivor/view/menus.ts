import { el, menu, type Stage, setText } from "tickloom/io/browser";
import { bestScore, Night } from "../night.ts";
import { formatCount, type Part } from "./part.ts";

const button = (action: string, label: string, key: string, look = ""): HTMLElement =>
  el(
    "button",
    { className: `tl-button ${look}`, "data-control": action },
    label,
    el("kbd", { className: "tl-no-touch" }, key),
  );

const startButtons = (label: string): HTMLElement =>
  el(
    "div",
    { className: "tl-row" },
    button("confirm", label, "Space", "tl-primary"),
    button("siege", "Face all 50,000", "H"),
  );

/** The title screen and the ending. */
export function createMenus(stage: Stage): Part {
  const [record, verdict, result] = [el("p", { className: "record" }), el("h1"), el("p")];
  const title = el(
    "div",
    { className: "screen title" },
    el(
      "header",
      {},
      el("h1", {}, "Last Lantern"),
      el("p", {}, "Five minutes until dawn. Fifty thousand in the dark."),
    ),
    el(
      "footer",
      {},
      startButtons("Light the lantern"),
      el(
        "p",
        {},
        el("span", { className: "tl-no-touch" }, "Walk with WASD, the arrows or a drag. "),
        "Your weapons fire by themselves.",
      ),
      record,
    ),
  );
  const ending = el(
    "div",
    { className: "screen ending" },
    verdict,
    result,
    startButtons("Another night"),
  );
  return {
    element: el("div", {}, menu(stage, title), menu(stage, ending)),
    show(world) {
      const { phase, score } = world.read(Night);
      const best = bestScore(world);
      title.hidden = phase !== "title";
      ending.hidden = phase !== "won" && phase !== "lost";
      setText(record, best > 0 ? `Best score ${formatCount(best)}` : "");
      setText(verdict, phase === "won" ? "Dawn" : "The light goes out");
      const standing = score < best ? `Your best is ${formatCount(best)}.` : "That is your best.";
      setText(result, `You destroyed ${formatCount(score)}. ${standing}`);
    },
  };
}
