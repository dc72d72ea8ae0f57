import listCss from "../inspector/entity-list.css?inline";
import { addInspector } from "../inspector/index.tsx";
import inspectorCss from "../inspector/inspector.css?inline";
import { addNetwork } from "../network/index.tsx";
import networkCss from "../network/network.css?inline";
import { addProfiler } from "../profiler/index.tsx";
import profilerCss from "../profiler/profiler.css?inline";
import { installStyle } from "../shell/style.ts";
import { Chronicle } from "../timeline/chronicle.ts";
import { addTimeline } from "../timeline/index.tsx";
import timelineCss from "../timeline/timeline.css?inline";
import type { Workbench } from "../workbench.ts";
import docksCss from "./docks.css?inline";
import { mountDocks } from "./docks.ts";
import { mountOverlay, type Overlays } from "./overlay.ts";
import { createToolbar } from "./toolbar.ts";
import toolsCss from "./tools.css?inline";

/** Puts the docks around the game, and fills them. */
export async function mountTools(bench: Workbench): Promise<void> {
  installStyle(
    toolsCss + docksCss + inspectorCss + listCss + timelineCss + profilerCss + networkCss,
  );
  bench.addTool({
    id: "play",
    title: "Play",
    hint: "The pointer goes to the game.",
    press: () => undefined,
  });
  bench.addTool({
    id: "select",
    title: "Select",
    hint: "Click to select, drag to pan, scroll to zoom.",
    cursor: "crosshair",
    press: () => undefined,
  });
  const chronicle = new Chronicle();
  addInspector(bench, chronicle);
  addTimeline(bench, chronicle);
  addProfiler(bench);
  addNetwork(bench);

  const overlays: Overlays = { colliders: false, grid: false };
  mountOverlay(bench, overlays);
  mountDocks(bench);
  // After the left dock, for Tab to go in reading order.
  document.querySelector("body > main")?.before(createToolbar(bench, overlays));
  await (await import("../editor/index.ts")).addSceneEditor(bench);
}
