import { unknownName } from "tickloom";
import type { Game } from "tickloom/io/browser";
import type { Bench, Project } from "./bench.ts";
import { type Catalogue, type Demo, demoOfScene, fromRoot, readCatalogue } from "./catalogue.ts";
import { readAddress } from "./shell/address.ts";
import { isForWorkbench } from "./shell/keys.ts";
import { Page } from "./shell/page.ts";
import { createTimeBar } from "./shell/time-bar.ts";
import { startGame } from "./start-game.ts";
import { Workbench } from "./workbench.ts";

export type { Project } from "./bench.ts";

declare global {
  interface Window {
    /** Once the game and its view are mounted: for tests and the console. */
    game?: Game;
    bench?: Bench;
  }
}

/** Fills the page with the demo that its address names, or else with the first. */
export async function startWorkbench(project: Project): Promise<void> {
  const catalogue = readCatalogue(project.demoFiles, project.sceneFiles, project.mapFiles);
  const found = findDemo(project, catalogue, readAddress("demo"));
  const page = new Page(project, catalogue, typeof found === "string" ? undefined : found);
  if (typeof found === "string") return page.showProblem(found);

  const started = await startGame(page.main, project, found);
  if (!started) return;
  const bench = new Workbench(project, found, started);
  page.footer.append(createTimeBar(bench.game, bench.transport));
  pauseUnderGallery(bench, page);
  offerTools(bench, page);
  acceptRecordings(bench);
  window.bench = bench;
  if (!started.isStandIn) window.game = bench.game;
  await (await import("./reload/index.ts")).followFiles(bench);
  if (found.mapScene) await (await import("./maps/index.ts")).describeMap(bench);
}

/** The demo, or why there is none. */
function findDemo(
  project: Project,
  { demos, maps, broken }: Catalogue,
  name: string | null,
): Demo | string {
  if (name === null) {
    const advice = "This project has no scene yet. Add a file such as main.scene.json.";
    return demos[0] ?? ([...broken.values()].join("\n") || (maps[0] ?? advice));
  }
  const scenes = project.sceneFiles.map(fromRoot);
  const all = [...demos, ...maps];
  const names = all.map((demo) => demo.name);
  return (
    broken.get(name) ??
    all.find((demo) => demo.name === name) ??
    (scenes.includes(name) ? demoOfScene(name) : unknownName("demo", name, names))
  );
}

function pauseUnderGallery({ transport }: Workbench, { gallery }: Page): void {
  const follow = () => transport.setCovered(gallery.isOpen);
  gallery.changed.listen(follow);
  follow();
}

/** The tools' code is fetched when they are first opened, so that a game starts without it. */
function offerTools(bench: Workbench, { toolsButton }: Page): void {
  let isFetched = false;
  function follow(): void {
    toolsButton.ariaPressed = `${bench.isOpen}`;
    if (!bench.isOpen || isFetched) return;
    isFetched = true;
    import("./tools/index.ts")
      .then(({ mountTools }) => mountTools(bench))
      .catch((error) => bench.showError("The tools cannot be opened", error));
  }
  const toggle = () => bench.setOpen(!bench.isOpen);
  toolsButton.disabled = false;
  toolsButton.onclick = toggle;
  window.addEventListener("keydown", (event) => {
    if (event.code === "Backquote" && !event.repeat && isForWorkbench(event, bench.game)) toggle();
  });
  bench.changed.listen(follow);
  follow();
}

function acceptRecordings(bench: Workbench): void {
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", async (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    await (await import("./timeline/recordings.ts")).openRecording(bench, file);
  });
}
