import { createBrowserHost, el, type GameOptions, mountGame } from "tickloom/io/browser";
import { Best, Tally } from "./rules.ts";

const host = createBrowserHost();

/** Paused, so that a test decides which input falls between which ticks. */
async function mount(scene = "tally.scene.json", options: GameOptions = {}) {
  const parent = document.getElementById("game") as HTMLElement;
  window.game = await mountGame(parent, scene, {
    host,
    name: "tally",
    paused: true,
    view({ root }) {
      const pad = { className: "tl-button tl-top-left", "data-control": "jump" };
      root.append(
        el("button", pad, "Jump"),
        el("button", { className: "tl-button tl-top-right" }, "Menu"),
      );
    },
    ...options,
  });
}

/** Runs some ticks, and says what the game has seen so far. */
function step(ticks = 1) {
  const { engine } = window.game;
  engine.step(ticks);
  return { ...engine.world.read(Tally), best: engine.storage.getOption(Best) };
}

Object.assign(window, { mount, step, host });
