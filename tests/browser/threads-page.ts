import { hashWorld } from "tickloom";
import { mountGame } from "tickloom/io/browser";
import { browserThreads } from "tickloom/io/threads";
import { scene } from "./threads-scene.ts";

const target = document.getElementById("game") as HTMLElement;

async function mount(count: number) {
  const threads = browserThreads(count);
  const game = await mountGame(target, scene, { threads, paused: true });
  Object.assign(window, { game, threads });
}

function step(ticks: number) {
  const { engine } = window.game;
  engine.step(ticks);
  return { tick: engine.tick, hash: hashWorld(engine.world) };
}

Object.assign(window, { mount, step });
