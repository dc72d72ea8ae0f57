import { type Child, el, type Game, setText } from "tickloom/io/browser";
import { icon } from "./icons.ts";
import { isForWorkbench } from "./keys.ts";
import type { Transport } from "./transport.ts";

/** Pause, step, rewind, scrub, speed and mute, by button and by key. */
export function createTimeBar(game: Game, transport: Transport): HTMLElement {
  const toggleMute = () => {
    game.audio.muted = !game.audio.muted;
  };
  listenToKeys(game, transport, toggleMute);

  const rewind = rewindButton(transport);
  const pause = button("Pause", "P", () => transport.togglePause(), icon("pause"), icon("play"));
  const speed = button("Speed", "[ and ]", () => transport.cycleSpeed());
  const mute = button("Mute", "M", toggleMute, icon("sound"), icon("muted"));
  const scrubber = el("input", { type: "range", ariaLabel: "Tick" });
  scrubber.oninput = () => transport.seek(scrubber.valueAsNumber);
  const place = el("span", { className: "place" });
  speed.classList.add("speed");

  const back = button("Step back", ",", () => transport.stepBack(), icon("back"));
  const forward = button("Step forward", ".", () => transport.stepForward(), icon("forward"));

  game.onFrame(() => {
    const { engine, timeline } = game;
    const disabled = isOnline(game);
    for (const control of [rewind, back, pause, forward, scrubber, speed])
      update(control, { disabled });
    update(scrubber, { min: `${timeline.start}`, max: `${timeline.end}`, value: `${engine.tick}` });
    const played = (engine.tick - timeline.start) / Math.max(1, timeline.end - timeline.start);
    scrubber.style.setProperty("--played", played.toFixed(3));
    update(pause, { ariaPressed: `${engine.paused}` });
    update(rewind, { ariaPressed: `${transport.isRewinding}` });
    update(mute, { ariaPressed: `${game.audio.muted}` });
    update(speed, { ariaLabel: `Speed ${transport.speed}×`, textContent: `${transport.speed}×` });
    setText(place, `${engine.status === "stopped" ? "ended" : "tick"} ${engine.tick}`);
  });

  return el(
    "div",
    { className: "time-bar", role: "group", ariaLabel: "Time" },
    button("Restart", "", () => game.restart(), icon("restart")),
    rewind,
    back,
    pause,
    forward,
    el("div", { className: "scrubber" }, scrubber, place),
    speed,
    mute,
  );
}

/** Time is then every player's, and not this page's to move. */
function isOnline(game: Game): boolean {
  return game.lobby?.session !== undefined;
}

function listenToKeys(game: Game, transport: Transport, toggleMute: () => void): void {
  const repeating = new Map([
    ["Comma", () => transport.stepBack()],
    ["Period", () => transport.stepForward()],
  ]);
  const single = new Map([
    ...repeating,
    ["KeyP", () => transport.togglePause()],
    ["KeyR", () => transport.beginRewind()],
    ["BracketLeft", () => transport.changeSpeed(-1)],
    ["BracketRight", () => transport.changeSpeed(1)],
    ["KeyM", toggleMute],
  ]);
  function press(event: KeyboardEvent): void {
    if (isOnline(game) && event.code !== "KeyM") return;
    if (isForWorkbench(event, game)) (event.repeat ? repeating : single).get(event.code)?.();
  }
  const { signal } = game;
  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", ({ code }) => code === "KeyR" && transport.endRewind(), {
    signal,
  });
  window.addEventListener("blur", () => transport.endRewind(), { signal });
}

function rewindButton(transport: Transport): HTMLButtonElement {
  const rewind = button("Hold to rewind", "R", null, icon("rewind"));
  const end = () => transport.endRewind();
  rewind.onpointerdown = (event) => {
    rewind.setPointerCapture(event.pointerId);
    transport.beginRewind();
  };
  rewind.onkeydown = ({ key }) => {
    if (key === " " || key === "Enter") transport.beginRewind();
  };
  rewind.onkeyup = ({ key }) => {
    if (key === " " || key === "Enter") end();
  };
  // A click does not give it the focus, or the player's next Space would rewind.
  rewind.onmousedown = rewind.oncontextmenu = (event: Event) => event.preventDefault();
  rewind.onlostpointercapture = rewind.onblur = end;
  return rewind;
}

function button(label: string, key: string, onclick: (() => void) | null, ...children: Child[]) {
  const title = key ? `${label} (${key})` : label;
  return el("button", { className: "tl-button", ariaLabel: label, title, onclick }, ...children);
}

/** Writes only what has changed, since every write makes the browser look at its styles again. */
function update<Target extends object>(target: Target, values: Partial<Target>): void {
  for (const name of Object.keys(values) as (keyof Target)[]) {
    if (target[name] !== values[name]) target[name] = values[name] as Target[keyof Target];
  }
}
