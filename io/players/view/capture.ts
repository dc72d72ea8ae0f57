import { el, setText } from "../../browser/element.ts";
import { menu } from "../../browser/menu/index.ts";
import type { Stage } from "../../browser/stage.ts";
import { mayUseGamepads, pollGamepads } from "../../input/gamepads.ts";
import { boundName, isKey } from "../slots.ts";

/** Every button of a gamepad may be chosen, so it cancels by waiting. */
const PATIENCE_SECONDS = 5;
/** Of full tilt. */
const PUSHED = 0.6;

interface Question {
  readonly isForPad: boolean;
  readonly until: number;
  readonly answer: (control: string | undefined) => void;
  /** Whatever was down when it was asked does not answer it. */
  down: Set<string>;
  /** It is given only once it is let go, or the menu underneath would take it as a press. */
  pressed?: string;
}

/** Asks for one key or one button. It is a menu with nothing in it, so that no other hears the press. */
export class Capture {
  readonly element: HTMLElement;
  readonly #words = el("b");
  readonly #hint = el("p", { className: "tl-muted" });
  #question: Question | undefined;

  constructor(stage: Stage) {
    const box = el("div", { className: "tl-panel tl-stack tl-centre" }, this.#words, this.#hint);
    const onclick = () => this.#finish(undefined);
    this.element = el(
      "div",
      { className: "tl-capture", role: "status", hidden: true, onclick },
      box,
    );
    menu(stage, this.element, { onBack: () => {} });
    const early = { signal: stage.signal, capture: true };
    window.addEventListener("keydown", (event) => this.#onKey(event), early);
    stage.onFrame(() => this.#onFrame());
  }

  /** Resolves with the control, or with undefined if the person gives up. */
  ask(label: string, isForPad: boolean): Promise<string | undefined> {
    setText(
      this.#words,
      `${isForPad ? "Press a button or push a stick" : "Press a key"} for ${label}`,
    );
    this.element.hidden = false;
    return new Promise((answer) => {
      const until = performance.now() + 1000 * PATIENCE_SECONDS;
      this.#question = { isForPad, until, answer, down: padControlsDown() };
    });
  }

  #finish(control: string | undefined): void {
    this.element.hidden = true;
    this.#question?.answer(control);
    this.#question = undefined;
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#question || event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.code === "Escape") this.#finish(undefined);
    else if (!this.#question.isForPad && isKey(event.code)) this.#finish(event.code);
  }

  #onFrame(): void {
    const question = this.#question;
    if (!question) return;
    const seconds = Math.ceil((question.until - performance.now()) / 1000);
    const down = padControlsDown();
    if (question.isForPad) question.pressed ??= [...down].find((it) => !question.down.has(it));
    question.down = down;
    setText(this.#hint, `To keep it as it is, press Escape or wait ${Math.max(1, seconds)} s.`);
    if (question.pressed ? !down.has(question.pressed) : seconds <= 0)
      this.#finish(question.pressed);
  }
}

function padControlsDown(): Set<string> {
  const down = new Set<string>();
  const set = (control: string, level: number) => {
    if (Math.abs(level) >= PUSHED) down.add(boundName(control, level));
  };
  if (mayUseGamepads()) pollGamepads(navigator.getGamepads(), { set });
  return down;
}
