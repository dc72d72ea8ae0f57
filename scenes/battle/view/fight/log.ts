import type { Values } from "tickloom";
import { el, type Stage } from "tickloom/io/browser";
import { LogLine, Telling } from "../../look/parts.ts";
import { whenChanged } from "../widgets.ts";
import "./log.css";

export type Line = Values<typeof LogLine.fields>;

const LINES_TOLD = 3;

function lineElement({ text, voice }: Line): HTMLElement {
  return el("li", { className: voice }, text);
}

/** The world's log, which grows and shrinks as time moves. */
export class Log {
  readonly element = el("ol", { className: "log told", tabIndex: 0, "aria-label": "Battle log" });
  lines: Line[] = [];
  #isStale = true;

  constructor(private readonly stage: Stage) {
    stage.onReset(() => {
      this.#isStale = true;
    });
  }

  update(): void {
    const { world } = this.stage.engine;
    const drawn = (this.lines.at(-1)?.number ?? -1) + 1;
    if (!this.#isStale && drawn === world.resource(Telling).lines) return;
    this.#isStale = false;
    const lines = Array.from(world.query(LogLine), (id) => world.read(id, LogLine));
    lines.sort((a, b) => a.number - b.number);
    let kept = 0;
    while (kept < lines.length && lines[kept].text === this.lines[kept]?.text) kept++;
    if (kept === lines.length && kept === this.lines.length) return;
    const { element } = this;
    const isFollowing = element.scrollHeight - element.scrollTop - element.clientHeight < 60;
    while (element.children.length > kept) element.lastChild?.remove();
    element.append(...lines.slice(kept).map(lineElement));
    this.lines = lines;
    if (isFollowing) this.scrollToEnd();
  }

  scrollToEnd(): void {
    this.element.scrollTop = this.element.scrollHeight;
  }
}

/** The last few lines, for the menu to show while the battle is being told. */
export function createLatestLines(log: Log) {
  const element = el("ol", { className: "told latest", "aria-live": "polite" });
  const show = whenChanged((lines: Line[]) => element.replaceChildren(...lines.map(lineElement)));
  const update = () => show(log.lines.filter(({ voice }) => voice !== "turn").slice(-LINES_TOLD));
  return { element, update };
}
