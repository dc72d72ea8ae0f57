import { type Game, mountGame } from "tickloom/io/browser";

/** Plays in a canvas that the page already has, until its close button is pressed. */
export async function embed(canvas: HTMLCanvasElement, close: HTMLElement): Promise<Game> {
  const game = await mountGame(canvas, "scenes/game.scene.json", { keyboard: canvas });
  close.addEventListener("click", () => game.unmount(), { signal: game.signal });
  return game;
}
