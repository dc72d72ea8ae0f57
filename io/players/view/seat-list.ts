import { type Child, el } from "../../browser/element.ts";
import type { Stage } from "../../browser/stage.ts";
import { DEVICE_LABELS } from "../labels.ts";
import type { Players, Seat } from "../players.ts";

const COLOURS = [
  "#ffd966",
  "#ff8fc7",
  "#5fd0e8",
  "#8be38b",
  "#ff9d5c",
  "#b9a2ff",
  "#f2f2f2",
  "#ff6b6b",
];

/** Each player who has joined, and then how the next can. */
export function createSeatList(
  stage: Stage,
  players: Players,
  colours: readonly string[] = COLOURS,
): HTMLElement {
  const list = el("div", { className: "tl-seats", role: "status", ariaLabel: "Players" });

  function taken({ player, device = "gamepad", isUnplugged }: Seat): HTMLElement {
    const remove = el("button", { className: "tl-button", "data-key": `remove ${player}` }, "×");
    remove.ariaLabel = `Remove player ${player}`;
    remove.onclick = () => players.remove(player);
    const words = isUnplugged ? "Plug the gamepad back in" : DEVICE_LABELS[device];
    return chip(player, isUnplugged ? "tl-unplugged" : "", el("span", {}, words), remove);
  }

  /** A phone has no room to invite a second player, who will seldom come. */
  function invitation({ player }: Seat, seats: readonly Seat[]): HTMLElement {
    const isEmpty = seats.every(({ device }) => !device);
    return chip(
      player,
      isEmpty ? "tl-vacant" : "tl-vacant tl-no-touch",
      el(
        "span",
        { className: "tl-no-touch" },
        "Press ",
        ...keysToJoin(seats),
        "a gamepad button to join",
      ),
      el("span", { className: "tl-touch-only" }, "Touch the controls to join"),
    );
  }

  function keysToJoin(seats: readonly Seat[]): Child[] {
    const isKeyboardFree = seats.every(({ device }) => !device?.includes("key"));
    const { joinKeys } = players;
    if (joinKeys.length === 0) return [isKeyboardFree && "one of the game's keys or "];
    return joinKeys.flatMap((keys) => [el("kbd", { className: "tl-key" }, keys), " or "]);
  }

  function chip(player: number, state: string, ...children: HTMLElement[]): HTMLElement {
    const style = `--tl-seat: ${colours[(player - 1) % colours.length]}`;
    return el(
      "div",
      { className: `tl-seat ${state}`, style },
      el("b", {}, `P${player}`),
      ...children,
    );
  }

  let shown = "";
  stage.onFrame(() => {
    const { seats, joinKeys } = players;
    const state = JSON.stringify([seats, joinKeys]);
    if (state === shown) return;
    shown = state;
    const vacant = seats.find(({ device }) => !device);
    list.hidden = seats.length === 0;
    list.replaceChildren(
      ...seats.filter(({ device }) => device).map(taken),
      ...(vacant ? [invitation(vacant, seats)] : []),
    );
  });
  return list;
}
