import type { Io } from "tickloom";
import type { BrowserHost, Game, Prepare, View } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";
import type { Bench, Panel, PointerTool, Project } from "./bench.ts";
import type { Demo } from "./catalogue.ts";
import { pick } from "./picking/pick.ts";
import { EntitySelection } from "./selection.ts";
import { readAddress, writeAddress } from "./shell/address.ts";
import { Transport } from "./shell/transport.ts";
import { Signal } from "./signal.ts";
import type { Started } from "./start-game.ts";
import { importView } from "./view-slot.ts";

/** The state that the shell and the tools share. It draws nothing itself. */
export class Workbench implements Bench {
  readonly game: Game;
  readonly host: BrowserHost;
  readonly selection: EntitySelection;
  readonly transport: Transport;
  readonly panels: Panel[] = [];
  readonly tools: PointerTool[] = [];
  /** Of the panels, the tools, or which of them are in front. */
  readonly changed = new Signal();
  /** Panels by id, from the first that was asked for to the latest. */
  asked = (readAddress("tools") ?? "").split(" ").filter(Boolean);
  isOpen = readAddress("tools") !== null;
  toolId = "select";

  constructor(
    readonly project: Project,
    readonly demo: Demo,
    private readonly started: Started,
  ) {
    this.game = started.game;
    this.host = started.host;
    this.selection = new EntitySelection(this.game);
    this.transport = new Transport(this.game);
  }

  pick(point: Point, pointer?: MouseEvent): number {
    return pick(this.game, point, pointer);
  }

  addPanel(panel: Panel): void {
    this.panels.push(panel);
    this.changed.send();
  }

  showPanel(id: string): void {
    this.asked = [...this.asked.filter((other) => other !== id), id];
    this.setOpen(true);
  }

  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    writeAddress("tools", isOpen ? this.asked.join(" ") : null);
    this.changed.send();
  }

  addTool(tool: PointerTool): void {
    this.tools.push(tool);
    this.changed.send();
  }

  useTool(id: string): void {
    this.toolId = id;
    this.changed.send();
  }

  addIo(io: Io): () => void {
    return this.started.addIo(io);
  }

  useHost(host: BrowserHost): void {
    Object.assign(this.host, host);
  }

  async replaceEngine(prepare: Prepare, view?: View): Promise<boolean> {
    const { game, demo, host } = this;
    const { views } = this.started;
    const isFirst = !views.view && !views.isMounted;
    const next = view ?? (isFirst && demo.view ? await importView(host, demo.view) : null);
    const isReplaced = await game.replace(async (io) => {
      const prepared = await prepare(io);
      if (next) views.unmount();
      // They are about the old code and files. One that still holds is shown again as it recurs,
      // which for a shader is as soon as the new engine takes over.
      game.withdrawErrors();
      return prepared;
    });
    if (isReplaced ? !views.isMounted || views.hasFailed : !views.isMounted && !isFirst) {
      await this.#mountView((isReplaced && next) || views.view);
    }
    if (isReplaced) window.game = game;
    return isReplaced;
  }

  reloadAsset(path: string): void {
    const { game } = this;
    const { assets, views } = this.started;
    const oldUrl = assets.renew(path);
    if (!oldUrl) return;
    game.withdrawErrors(path);
    game.renderer.reloadImages();
    game.audio.reloadSounds(game.engine);
    if (views.assetUrls.has(oldUrl)) void this.#mountView(views.view);
  }

  showError(heading: string, error: unknown): () => void {
    return this.game.showError(heading, error);
  }

  showNotice(element: HTMLElement): void {
    element.style.pointerEvents = "auto";
    this.game.root.parentElement?.querySelector(".tl-notices")?.append(element);
  }

  async #mountView(view: View | undefined): Promise<void> {
    await this.started.views
      .mount(this.game, view)
      .catch((error) => this.showError("The view failed", error));
  }
}
