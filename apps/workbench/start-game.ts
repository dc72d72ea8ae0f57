import { combineIo, type Io } from "tickloom";
import { type BrowserHost, type Game, mountGame, type Stage } from "tickloom/io/browser";
import { Assets } from "./assets.ts";
import type { Project } from "./bench.ts";
import type { Demo } from "./catalogue.ts";
import { readerFor } from "./maps/map-demo.ts";
import { readAddress } from "./shell/address.ts";
import { importView, ViewSlot } from "./view-slot.ts";

export interface Started {
  readonly game: Game;
  /** The game's own copy, whose members can be replaced. */
  readonly host: BrowserHost;
  readonly assets: Assets;
  readonly views: ViewSlot;
  /** The demo could not start, so the game is an empty scene under the reason. */
  readonly isStandIn: boolean;
  addIo(io: Io): () => void;
}

/** Undefined if not even an empty scene can be drawn. `parent` then says why. */
export async function startGame(
  parent: HTMLElement,
  project: Project,
  demo: Demo,
): Promise<Started | undefined> {
  const assets = new Assets(project.host);
  const assetUrl = (path: string) => assets.urlOf(path);
  const host = { ...project.host, assetUrl, readFile: readerFor(project.host, demo) };
  const { io, addIo } = createOpenIo();
  const online = { ...project.online, alwaysRematches: true };
  const options = { host, io, online, name: demo.name, paused: readAddress("paused") !== null };
  const views = new ViewSlot();
  const view = async (stage: Stage) =>
    views.mount(stage, demo.view ? await importView(host, demo.view) : undefined);
  try {
    const game = await mountGame(parent, demo.scene, { ...options, view });
    return { game, host, assets, views, addIo, isStandIn: false };
  } catch (error) {
    // The tools need a game, and are the way to mend a broken scene.
    const game = await mountGame(parent, { entities: [] }, options).catch(() => undefined);
    if (!game) return undefined;
    game.showError("The game cannot start", error);
    return { game, host, assets, views: new ViewSlot(), addIo, isStandIn: true };
  }
}

/** One IO whose parts can come and go. */
function createOpenIo() {
  const parts = new Set<Io>();
  let all = combineIo();
  const io: Io = {
    onReset: (engine) => all.onReset?.(engine),
    pollInput: (engine) => all.pollInput?.(engine),
    onTickStart: (engine) => all.onTickStart?.(engine),
    onTickEnd: (engine, events) => all.onTickEnd?.(engine, events),
    onFrameEnd: (engine, frame) => all.onFrameEnd?.(engine, frame),
    onEngineStop: (engine) => all.onEngineStop?.(engine),
  };
  function addIo(part: Io): () => void {
    all = combineIo(...parts.add(part));
    return () => {
      parts.delete(part);
      all = combineIo(...parts);
    };
  }
  return { io, addIo };
}
