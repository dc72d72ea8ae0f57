import { GAMEPAD_BUTTONS } from "tickloom";
import { isClicked, isOnClicked, targetOf } from "../../input/focus.ts";
import { mayUseGamepads } from "../../input/gamepads.ts";
import { reserveControls } from "../../input/screen-buttons.ts";
import type { Stage } from "../stage.ts";
import { PadPresses } from "./pad.ts";
import { activeElementOf, type Panel } from "./panel.ts";
import { actionOf, arrowKeyOf, isDirection, isForField, PAD_CONTROLS } from "./presses.ts";

/** As much of a stage as menus need. */
export type MenuStage = Pick<Stage, "root" | "canvas" | "keyboard" | "signal" | "onFrame">;

/** All the menus of one game. The one that opened last has the keys and the gamepad. */
export class Menus {
  readonly panels = new Set<Panel>();
  /** In the order that they opened. */
  #open: Panel[] = [];
  /** Keys that went down in a menu. They stay its own until they come up, even once it has closed. */
  readonly #taken = new Set<string>();
  readonly #pad = mayUseGamepads() ? new PadPresses() : undefined;
  /** The arrow key that stands in for a gamepad's step. */
  #relayed: KeyboardEvent | undefined;

  constructor(private readonly stage: MenuStage) {
    const { root, signal } = stage;
    const early = { signal, capture: true };
    // In the view, its own widgets go first. Elsewhere only the game would, and it must not.
    root.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    window.addEventListener("keydown", (event) => this.#onAnyKey(event), early);
    window.addEventListener("keyup", (event) => this.#onKeyUp(event), early);
    window.addEventListener("pointerdown", () => this.#onPointer(), early);
    window.addEventListener("blur", () => this.#taken.clear(), { signal });
    // After the view's own listeners, which show and hide its menus.
    stage.onFrame(() => queueMicrotask(() => this.#onFrame()));
  }

  /** Whether the focus is the game's to move: never out of a field or a link of the page around it. */
  get #hasFocus(): boolean {
    const { root, canvas, keyboard = window } = this.stage;
    const active = activeElementOf(root);
    if (active === document.body) return keyboard === window || keyboard === document;
    return active === canvas || active === keyboard || root.contains(active);
  }

  /** Catches up with what the view has shown and hidden, and gives the menu that is in front. */
  #refresh(): Panel | undefined {
    const before = this.#open.at(-1);
    const isAdrift = activeElementOf(this.stage.root) === document.body;
    const wasOurs = this.#hasFocus || (isAdrift && before?.hasLostItem === true);
    if (before?.isToggledOn && !before.focused && !before.hasLostItem) before.isToggledOn = false;
    this.#open = [...new Set([...this.#open, ...this.panels])].filter((panel) => panel.isOpen);
    const front = this.#open.at(-1);
    if (front !== before) this.#pad?.ignoreHeld();
    if (wasOurs && !front?.focused && (front !== before || front?.hasLostItem)) {
      if (!front?.takeFocus()) this.stage.canvas.focus({ preventScroll: true });
    }
    if (before && before !== front && !before.isOpen) before.forget();
    return front;
  }

  #onFrame(): void {
    const front = this.#refresh();
    const toggles = [...this.panels].flatMap(({ options }) => options.toggle ?? []);
    const padToggles = toggles.filter((control) => GAMEPAD_BUTTONS.includes(control));
    reserveControls(this.stage.root, front ? [...padToggles, ...PAD_CONTROLS] : padToggles);
    const presses = this.#pad?.poll(navigator.getGamepads(), performance.now()) ?? [];
    for (const { control, isRepeat } of document.hasFocus() ? presses : []) {
      this.stage.root.classList.add("tl-steered");
      if (!this.#relay(control, isRepeat)) this.#press(control, isRepeat);
    }
  }

  /** Offers a gamepad's step to the focused widget, as an arrow key. Gives whether it took it. */
  #relay(control: string, repeat: boolean): boolean {
    const action = actionOf(control);
    const item = this.#open.at(-1)?.focused;
    if (!item || !isDirection(action)) return false;
    const key = arrowKeyOf(action);
    this.#relayed = new KeyboardEvent("keydown", {
      key,
      code: key,
      repeat,
      bubbles: true,
      cancelable: true,
    });
    return !item.dispatchEvent(this.#relayed);
  }

  #onAnyKey(event: KeyboardEvent): void {
    const { root, keyboard = window } = this.stage;
    const path = event.composedPath();
    if (event === this.#relayed) return;
    if (!event.repeat) this.#taken.delete(event.code);
    if (path.includes(root)) return;
    if (path.includes(keyboard) && (this.#hasFocus || isOnClicked(event))) this.#onKey(event);
  }

  #onKey(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (event === this.#relayed) event.stopPropagation();
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (
      event === this.#relayed ||
      isShortcut ||
      event.defaultPrevented ||
      isForField(event, targetOf(event))
    )
      return;
    this.stage.root.classList.add("tl-steered");
    const isTaken = this.#taken.has(code);
    if (!repeat && this.#press(code, false)) this.#taken.add(code);
    else if (repeat && isTaken && isDirection(actionOf(code))) this.#press(code, true);
    // One that was held as the menu opened does nothing in it, and must not press a button either.
    else if (!(repeat && (isTaken || (this.#refresh() && actionOf(code))))) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Some browsers click the focused button when Space comes up. */
  #onKeyUp(event: KeyboardEvent): void {
    const isOnItem = this.#open.at(-1)?.focused?.matches("button") ?? false;
    if (this.#taken.delete(event.code) || (isOnItem && event.code === "Space"))
      event.preventDefault();
  }

  #onPointer(): void {
    this.stage.root.classList.remove("tl-steered");
    for (const panel of this.panels) panel.isToggledOn = false;
  }

  /** Gives whether a menu has used the key or the button. */
  #press(control: string, isRepeat: boolean): boolean {
    const front = this.#refresh();
    const action = actionOf(control);
    // A button that the player has reached with Tab, outside the menu, keeps its own keys.
    if (action === "confirm" && !control.startsWith("Gamepad") && this.#isOnOtherButton(front))
      return false;
    const shortcut = front?.itemWithShortcut(control);
    if (shortcut) {
      if (!isRepeat) shortcut.click();
    } else if (front && isDirection(action)) front.move(action, isRepeat);
    else if (front && action === "confirm") front.confirm();
    else if (front?.options.onBack && action === "back") front.options.onBack();
    else return this.#toggle(control, action === "back" ? front : undefined);
    return true;
  }

  #isOnOtherButton(front: Panel | undefined): boolean {
    const { root } = this.stage;
    const active = activeElementOf(root);
    return !front?.focused && root.contains(active) && !isClicked(active);
  }

  #toggle(control: string, leaving: Panel | undefined): boolean {
    const bar = leaving?.isToggledOn
      ? leaving
      : [...this.panels].find(({ options }) => options.toggle?.includes(control));
    if (!bar) return false;
    bar.isToggledOn = !bar.isToggledOn;
    if (bar.isToggledOn) bar.takeFocus();
    this.#refresh();
    return true;
  }
}
