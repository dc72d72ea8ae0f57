import { el, setText } from "tickloom/io/browser";
import type { PointerTool } from "../bench.ts";
import type { Workbench } from "../workbench.ts";
import type { Overlays } from "./overlay.ts";

/** Above the view: what the pointer does, and what is drawn over the game. */
export function createToolbar(bench: Workbench, overlays: Overlays): HTMLElement {
  const buttons = new Map<PointerTool, HTMLElement>();
  const tools = el("div", { className: "wb-segments", role: "group", ariaLabel: "Pointer" });
  const options = el("div", { className: "wb-options" });
  const hint = el("span", { className: "wb-hint" });

  function toggle(key: keyof Overlays, title: string): HTMLElement {
    const button = el("button", { className: "tl-button", ariaPressed: "false" }, title);
    button.onclick = () => {
      overlays[key] = !overlays[key];
      button.ariaPressed = `${overlays[key]}`;
    };
    return button;
  }
  const recentre = () => Object.assign(bench.game.renderer.viewer, { x: 0, y: 0, zoom: 1 });
  const toolbar = el(
    "div",
    { className: "wb-toolbar" },
    tools,
    options,
    hint,
    el(
      "div",
      { className: "wb-segments", role: "group", ariaLabel: "Overlays" },
      toggle("colliders", "Colliders"),
      toggle("grid", "Grid"),
    ),
    el("button", { className: "tl-button", onclick: recentre }, "Recentre"),
  );

  function follow(): void {
    toolbar.hidden = !bench.isOpen;
    for (const tool of bench.tools) {
      const onclick = () => bench.useTool(tool.id);
      const button =
        buttons.get(tool) ??
        tools.appendChild(el("button", { className: "tl-button", onclick }, tool.title));
      buttons.set(tool, button);
      button.title = tool.hint;
      button.ariaPressed = `${tool.id === bench.toolId}`;
      if (tool.id !== bench.toolId) continue;
      setText(hint, tool.hint);
      if (!tool.options) options.replaceChildren();
      else if (options.firstChild !== tool.options) options.replaceChildren(tool.options);
    }
  }
  bench.changed.listen(follow);
  follow();
  return toolbar;
}
