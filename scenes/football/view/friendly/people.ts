import { el, type Stage } from "tickloom/io/browser";
import { playersOf } from "tickloom/io/players";
import { SEAT_COLOURS } from "../../look/style.ts";

/** As over the head of the person's player. Online, it also says who that is. */
export function tagOf({ engine, lobby }: Stage, seat: number): HTMLElement {
  const style = `background: ${SEAT_COLOURS[seat - 1]}`;
  const name = seat === engine.onlinePlayer ? "(you)" : lobby?.nameOf(seat);
  return el("b", { className: "tag", style }, `P${seat} `, name && el("bdi", {}, name));
}

/** What this person presses for an action. Undefined for one who is at another machine. */
export function keyOf(stage: Stage, seat: number, action: "pass" | "shoot"): string | undefined {
  const { onlinePlayer } = stage.engine;
  if (onlinePlayer !== undefined && onlinePlayer !== seat) return undefined;
  const keys = playersOf(stage).keysFor(action, seat);
  return keys.length > 0 ? keys.join(" or ") : { pass: "Pass", shoot: "Shoot" }[action];
}

export function keyCap(key: string): HTMLElement {
  return el("kbd", { className: "tl-key" }, key);
}

/** Builds an element's children again whenever what they show has changed. */
export function follow<State>(
  stage: Stage,
  element: HTMLElement,
  read: () => State,
  draw: (state: State) => (HTMLElement | string)[],
): HTMLElement {
  let shown = "";
  stage.onFrame(() => {
    const state = read();
    const text = JSON.stringify([state, stage.engine.onlinePlayer, stage.lobby?.room?.peers]);
    if (text !== shown) element.replaceChildren(...draw(state));
    shown = text;
  });
  return element;
}
