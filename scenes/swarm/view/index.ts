import type { Scene } from "tickloom";
import { defineView, el, menu, panAndZoom, type Stage, setText } from "tickloom/io/browser";
import "./swarm.css";

const COUNTS = [1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5, 1e6];

export default defineView((stage) => {
  const { viewer } = stage.renderer;
  const [tick, frame] = [el("b"), el("b")];
  const onclick = () => Object.assign(viewer, { x: 0, y: 0, zoom: 1 });
  const resetView = el("button", { className: "tl-button tl-bottom-right", onclick }, "Reset view");
  stage.root.append(
    el(
      "div",
      { className: "tl-panel tl-top swarm-panel" },
      ...countControl(stage),
      el("div", { className: "tl-stat" }, "Tick", tick),
      el("div", { className: "tl-stat" }, "Frame", frame),
    ),
    resetView,
  );
  menu(stage, stage.root, { toggle: ["Escape", "GamepadSelect"] });
  panAndZoom(stage);
  stage.onFrame(() => {
    setText(tick, milliseconds(stage.timings.tick));
    setText(frame, milliseconds(stage.timings.frame));
    resetView.toggleAttribute("hidden", viewer.x === 0 && viewer.y === 0 && viewer.zoom === 1);
  });
});

function countControl(stage: Stage): HTMLElement[] {
  const shown = el("b");
  const slider = el("input", { type: "range", max: `${COUNTS.length - 1}`, ariaLabel: "Entities" });
  const chosen = () => COUNTS[slider.valueAsNumber];

  function show(count: number): void {
    slider.valueAsNumber = COUNTS.findLastIndex((notch) => notch <= count);
    slider.ariaValueText = shown.textContent = count.toLocaleString("en");
  }
  const showLoaded = () => show(stage.scene.data.entities.find(({ pool }) => pool)?.count ?? 0);

  slider.oninput = () => show(chosen());
  slider.onchange = async () => {
    if (!(await stage.open(withCount(stage.scene, chosen())))) showLoaded();
  };
  showLoaded();
  return [el("div", { className: "tl-stat" }, "Entities", shown), slider];
}

function withCount(scene: Scene, count: number): Promise<Scene> {
  return scene.with({
    entities: scene.data.entities.map((entity) => (entity.pool ? { ...entity, count } : entity)),
  });
}

function milliseconds(time: number): string {
  const digits = time < 10 ? 2 : time < 100 ? 1 : 0;
  return time > 0 ? `${time.toFixed(digits)} ms` : "–";
}
