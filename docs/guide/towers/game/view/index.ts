import { loadGame, saveGame } from "tickloom";
import { defineView, el, setText } from "tickloom/io/browser";
import { MostKills } from "../record.ts";
import panel from "./panel.ts";

const SLOT = "towers-save";

export default defineView((stage) => {
  panel(stage);

  const save = () => localStorage.setItem(SLOT, JSON.stringify([...saveGame(stage.engine)]));
  const load = async () => {
    const saved = localStorage.getItem(SLOT);
    if (saved) await loadGame(stage.engine, new Uint8Array(JSON.parse(saved)));
  };

  const best = el("b");
  const bar = el(
    "div",
    { className: "tl-panel tl-row tl-bottom-left" },
    el("div", { className: "tl-stat" }, "Most kills", best),
    el("button", { className: "tl-button", onclick: save }, "Save"),
    el("button", { className: "tl-button", onclick: () => load().catch(alert) }, "Load"),
  );
  stage.root.append(bar);
  stage.onFrame(() => setText(best, stage.engine.storage.getOption(MostKills) ?? 0));
});
