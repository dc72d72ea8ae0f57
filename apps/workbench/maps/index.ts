import { el, setText } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { classesIn, prefabsOf } from "./classes.ts";

/** CSS pixels. In a narrower window the list would cover the map, so it starts folded. */
const ROOMY = 640;

/** Over a map that is opened as it is: its levels, and the classes that have no prefab yet. */
export async function describeMap(bench: Bench): Promise<void> {
  const { game } = bench;
  const defined = await prefabsOf(bench.project, bench.host);
  const summary = el("summary", { style: "cursor: pointer" });
  const body = el("div");
  const details = el("details", { open: innerWidth >= ROOMY }, summary, body);
  // Without a GPU, Chromium blanks part of a canvas that lies under an opaque list that scrolls.
  const style =
    "align-self: start; margin-top: auto; max-height: 50%; max-width: min(100%, 420px); opacity: 0.94";
  const notice = el(
    "section",
    { className: "tl-panel tl-notice", ariaLabel: "Map", style },
    details,
  );

  function show(): void {
    const { world } = game.engine;
    const missing = [...classesIn(world)].filter(([name]) => !defined.has(name));
    missing.sort(([a], [b]) => a.localeCompare(b, "en"));
    const count = missing.length === 1 ? "1 class has" : `${missing.length} classes have`;
    setText(summary, missing.length === 0 ? "No class lacks a prefab" : `${count} no prefab`);
    body.replaceChildren(
      ...(world.scene.fragments.length > 1 ? [levelChoice(bench)] : []),
      ...(missing.length > 0 ? classList(bench, missing) : []),
    );
    notice.style.display = body.hasChildNodes() ? "" : "none";
  }
  game.onReset(show);
  show();
  bench.showNotice(notice);
}

function classList(bench: Bench, classes: readonly [string, number[]][]): HTMLElement[] {
  const buttons = classes.map(([name, ids]) => {
    const onclick = () => {
      bench.selection.select(ids[(ids.indexOf(bench.selection.id) + 1) % ids.length]);
      bench.showPanel("inspector");
    };
    const title = "Select the next one";
    return el("button", { className: "tl-button", title, onclick }, `${name} × ${ids.length}`);
  });
  const prefabs = classes.map(([name]) => `${JSON.stringify(name)}: { "components": {} }`);
  const copy = el("button", { className: "tl-button" }, "Copy as prefabs");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(`"prefabs": {\n  ${prefabs.join(",\n  ")}\n}`);
      setText(copy, "Copied");
    } catch (error) {
      bench.showError("The prefabs cannot be copied", error);
    }
  };
  return [el("p", { className: "tl-row", style: "flex-wrap: wrap" }, ...buttons), copy];
}

function levelChoice(bench: Bench): HTMLElement {
  const { game } = bench;
  const { scene } = game.engine.world;
  const options = scene.fragments.map((name) =>
    el("option", { value: name, selected: name === scene.fragment }, name),
  );
  const select = el("select", {}, ...options);
  select.onchange = () =>
    game
      .open(scene.library.read(`#${select.value}`, scene))
      .catch((error) => bench.showError("The level cannot be opened", error));
  return el("p", {}, el("label", { className: "tl-row" }, "Level", select));
}
