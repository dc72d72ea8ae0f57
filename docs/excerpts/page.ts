import { createEngine, type Engine, type Io, type SceneHost } from "tickloom";
import { createAudio } from "tickloom/io/audio";
import { createBrowserHost, createClock, createStorage, mountGame } from "tickloom/io/browser";
import { createInput } from "tickloom/io/input";
import { createRenderer } from "tickloom/io/render";

export async function mount(element: HTMLElement): Promise<void> {
  const host = createBrowserHost({ modules: import.meta.glob("/game/**/*.ts") });
  const game = await mountGame(element, "game/main.scene.json", { host, name: "my-game" });
  console.log(await game.outcome);
}

export async function assemble(canvas: HTMLCanvasElement, host: SceneHost): Promise<void> {
  const renderer = createRenderer(canvas);
  const input = createInput({ canvas, toWorld: (x, y) => renderer.toWorld(x, y) });
  const storage = createStorage({ name: "my-game", warn: console.warn });
  const io = [createClock(), input, storage, renderer];
  await (await createEngine("game/main.scene.json", { host, io })).run();
}

export async function muted(browser: Io, host: SceneHost): Promise<Engine> {
  const audio = createAudio({ assetUrl: (path) => `/${path}` });
  const engine = await createEngine("level.scene.json", { host, io: [browser, audio] });
  audio.muted = true;
  return engine;
}
