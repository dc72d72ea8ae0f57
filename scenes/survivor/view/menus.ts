import { el, setText } from "tickloom/io/browser";
import { bestScore, Night } from "../night.ts";
import { formatCount, type Part } from "./part.ts";

const button = (action: string, label: string, key: string, look = ""): HTMLElement =>
  el(
    "button",
    { className: `tl-button ${look}`, "data-control": action },
    label,
    el("kbd", {}, key),
  );

/** The title screen and the ending. */
export function createMenus(): Part {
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
      el(
        "div",
        { className: "tl-row" },
        button("confirm", "Light the lantern", "Space", "tl-primary"),
        button("siege", "Face all 50,000", "H"),
      ),
      el("p", {}, "Walk with WASD, the arrows or a finger. Your weapons fire by themselves."),
      record,
    ),
  );
  const ending = el(
    "div",
    { className: "screen ending" },
    verdict,
    result,
    button("confirm", "Another night", "Space", "tl-primary"),
  );
  return {
    element: el("div", {}, title, ending),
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
