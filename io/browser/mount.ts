import { readScene, type Scene, type SceneSource } from "tickloom";
import { Game, type GameOptions } from "./game.ts";
import { createBrowserHost } from "./host.ts";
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
    game = new Game(surface, scene, { ...options, engine, host, name: options.name ?? scene.path });
    await game.start(view);
    return game;
  } catch (error) {
    game?.unmount();
    surface.fail(error);
    throw error;
  }
}

function isScene(source: SceneSource | Scene): source is Scene {
  return typeof source !== "string" && typeof source.with === "function";
}
