import { readScene, type Scene, type SceneSource } from "tickloom";
import { Game, type GameOptions } from "./game.ts";
import { type BrowserHost, createBrowserHost } from "./host.ts";
import { offerOnline } from "./online.ts";
import { Surface } from "./surface.ts";

/**
 * Plays a scene with drawing, input, sound, storage and a timeline. `target` is a canvas, or an element
 * to fill with one. If the game cannot start, the reason stays there as text and the promise rejects.
 */
export async function mountGame(
  target: HTMLElement,
  source: SceneSource | Scene,
  options: GameOptions = {},
): Promise<Game> {
  const surface = new Surface(target);
  const { host = createBrowserHost(), view, threads = options.engine?.threads } = options;
  let game: Game | undefined;
  try {
    surface.notices.showProgress("Loading…");
    const scene = isScene(source) ? source : await readScene(source, host);
    surface.notices.showProgress("");
    if (threads?.refusal) surface.notices.warn(threads.refusal);
    const engine = { ...options.engine, threads };
    const { name } = options;
    const names = name === undefined ? defaultNames(scene, host) : { name };
    game = new Game(surface, scene, { ...options, engine, host, ...names });
    await game.start(view);
    if (options.online !== false) offerOnline(game, options.online);
    return game;
  } catch (error) {
    game?.unmount();
    surface.fail(error);
    throw error;
  }
}

/**
 * Many games have a scene at the same path, so the folder that it is served from is part of the name.
 * The file's own name there changes with each build. Tickloom 0.1.0 used the path alone.
 */
function defaultNames({ path }: Scene, host: BrowserHost) {
  const url = new URL(host.assetUrl(path), document.baseURI);
  // A file that a build has inlined is in no folder.
  const { pathname } = url.pathname.startsWith("/") ? url : location;
  return { name: `${pathname.slice(0, pathname.lastIndexOf("/") + 1)}#${path}`, formerName: path };
}

function isScene(source: SceneSource | Scene): source is Scene {
  return typeof source !== "string" && typeof source.with === "function";
}
