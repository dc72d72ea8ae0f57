import { el, setText } from "../../browser/element.ts";
import { menu } from "../../browser/menu/index.ts";
import type { Stage } from "../../browser/stage.ts";
import { type ActionLabels, controlLabel, slotLabel } from "../labels.ts";
import type { LayoutName } from "../layout.ts";
import type { Players } from "../players.ts";
import { isKey, isOnPad, type Slot } from "../slots.ts";
import { Capture } from "./capture.ts";

/** Where people choose their own keys and buttons. The game is paused while it is open, except online. */
export class ControlsPanel {
  readonly #choice = el("select", { className: "tl-field", ariaLabel: "Device" });
  readonly #rows = el("div", { className: "tl-bindings" });
  readonly #refusal = el("p", { className: "tl-refusal", role: "status" });
  readonly #element: HTMLElement;
  readonly #capture: Capture;
  #wasPaused = false;

  constructor(
    private readonly stage: Stage,
    private readonly players: Players,
    private readonly labels: ActionLabels,
  ) {
    const reset = () => {
      players.resetControls(this.#name);
      this.#show();
    };
    const close = () => this.#close();
    const box = el(
      "div",
      { className: "tl-panel tl-stack tl-centre" },
      el(
        "div",
        { className: "tl-row" },
        el("h2", { className: "tl-title" }, "Controls"),
        this.#choice,
      ),
      this.#rows,
      this.#refusal,
      el(
        "div",
        { className: "tl-row" },
        el("button", { className: "tl-button", onclick: reset }, "Reset"),
        el("button", { className: "tl-button tl-primary", onclick: close }, "Done"),
      ),
    );
    this.#element = el("div", { className: "tl-controls", hidden: true }, box);
    this.#capture = new Capture(stage);
    this.#choice.onchange = () => this.#show();
    stage.root.append(
      menu(stage, this.#element, { onBack: close, startIn: this.#rows }),
      this.#capture.element,
    );
  }

  get #name(): LayoutName {
    return this.#choice.value as LayoutName;
  }

  open(): void {
    if (!this.#element.hidden) return;
    const { players, stage } = this;
    const numbers = players.seats.map(({ player }) => player);
    const choices: [LayoutName, string][] =
      numbers.length === 0
        ? [
            ["keyboard", "Keyboard"],
            ["gamepad 1", "Gamepad"],
          ]
        : [
            ["keyboard", "Keyboard, for one"],
            ["left keys", "Shared keyboard, left"],
            ["right keys", "Shared keyboard, right"],
            ...numbers.map((n): [LayoutName, string] => [`gamepad ${n}`, `Gamepad of player ${n}`]),
          ];
    this.#choice.replaceChildren(
      ...choices.map(([value, label]) => el("option", { value }, label)),
    );
    this.#choice.value = players.layoutFor(1)?.name ?? "keyboard";
    this.#show();
    this.#element.hidden = false;
    this.#wasPaused = stage.engine.paused;
    if (stage.engine.onlinePlayer === undefined) stage.engine.paused = true;
  }

  #close(): void {
    this.#element.hidden = true;
    this.stage.engine.paused = this.#wasPaused;
  }

  /** An action that only the pointer works has no row. */
  #show(refusal = ""): void {
    const slots = this.players.slots.filter(
      ({ defaults }) => defaults.length === 0 || defaults.some((it) => isKey(it) || isOnPad(it)),
    );
    const order = Object.keys(this.labels);
    const rank = ({ action }: Slot) =>
      order.includes(action) ? order.indexOf(action) : order.length;
    // Where the labels give no order, steering comes first.
    slots.sort((a, b) => rank(a) - rank(b) || Number(b.isAxis) - Number(a.isAxis));
    this.#rows.replaceChildren(...slots.map((slot) => this.#rowOf(slot)));
    setText(this.#refusal, refusal);
  }

  #rowOf(slot: Slot): HTMLElement {
    const layout = this.players.layout(this.#name);
    const label = slotLabel(slot, this.labels);
    const caps = layout
      .controlsOf(slot)
      .map((it) => el("kbd", { className: "tl-key" }, controlLabel(it)));
    const onclick = async () => {
      const control = await this.#capture.ask(label, layout.isForPad);
      if (control)
        this.#show(this.players.rebind(layout.name, slot.action, control, slot.direction));
    };
    return el(
      "button",
      { className: "tl-button", "data-key": slot.key, onclick },
      el("span", {}, label),
      ...(caps.length > 0 ? caps : [el("span", { className: "tl-muted" }, "none")]),
    );
  }
}
