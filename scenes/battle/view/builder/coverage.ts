import type { TeamMember } from "tickloom/components/battle";
import { el, type Stage } from "tickloom/io/browser";
import { box, typeChips } from "../widgets.ts";
import { coverageOf } from "./team-facts.ts";
import "./coverage.css";

export function coverageChart(stage: Stage, team: readonly TeamMember[]): HTMLElement[] {
  const count = (className: string, sign: string, amount: number) =>
    el("span", { className: amount > 0 ? className : "nil" }, `${sign}${amount}`);
  const rows = coverageOf(stage.engine.world, team).map(({ type, strong, weak, resistant }) =>
    el(
      "li",
      { title: `${type}: ${strong} hit it hard, ${resistant} resist it, ${weak} are weak to it` },
      typeChips(stage, [type]),
      box(
        "counts",
        count("strong", "▲", strong),
        count("resistant", "●", resistant),
        count("weak", "▼", weak),
      ),
    ),
  );
  const key = el(
    "small",
    {},
    el("span", { className: "strong" }, "▲ hit it hard"),
    el("span", { className: "resistant" }, "● resist it"),
    el("span", { className: "weak" }, "▼ are weak to it"),
  );
  return [box("heading", el("h3", {}, "Type coverage"), key), el("ul", {}, ...rows)];
}
