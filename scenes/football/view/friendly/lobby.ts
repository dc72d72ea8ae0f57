import { Match } from "tickloom/components/football";
import { el, type Stage, setText } from "tickloom/io/browser";
import { joinPanel } from "tickloom/io/players";
import { Countdown, Entrant } from "../../friendly/lobby.ts";
import type { SideName } from "../../friendly/sides.ts";
import { kitOf, SEAT_COLOURS } from "../../look/style.ts";
import { card } from "../cards.ts";
import { follow, keyCap, keyOf, tagOf } from "./people.ts";

export function isLobby({ engine }: Stage): boolean {
  return engine.world.scene.catalogue.components.has(Entrant.name);
}

/** It is no menu: the rules move people between its columns, so it works online too. */
export function createLobby(stage: Stage, extra: HTMLElement): HTMLElement {
  const title = el("h2", { className: "tl-title" });
  const lobby = card(
    title,
    el("div", { className: "sides" }, createColumn(stage, "west"), createColumn(stage, "east")),
    joinPanel(stage, { colours: SEAT_COLOURS }),
    extra,
  );
  lobby.classList.add("lobby");
  stage.onFrame(() => {
    const { world } = stage.engine;
    lobby.hidden = !isLobby(stage);
    if (lobby.hidden) return;
    const seconds = Math.ceil(world.read(Countdown).ticksLeft / world.scene.tickRate);
    const task = world.query(Entrant).length > 0 ? "← Pick a side →" : "Who is playing?";
    setText(title, seconds > 0 ? `Kick-off in ${seconds}` : task);
  });
  return lobby;
}

function createColumn(stage: Stage, side: SideName): HTMLElement {
  function read() {
    const { world } = stage.engine;
    const entrants = isLobby(stage) ? [...world.query(Entrant)] : [];
    return entrants
      .map((id) => world.read(id, Entrant))
      .filter((entrant) => entrant.side === side)
      .map(({ seat, isReady }) => ({ seat, isReady, key: keyOf(stage, seat, "pass") }));
  }
  return follow(stage, el("div", { className: `side ${side}` }), read, (entrants) => {
    const { world } = stage.engine;
    const rows = entrants.map(({ seat, isReady, key }) => {
      const hint = key ? [keyCap(key), " when ready"] : ["choosing…"];
      const state = el(
        "span",
        { className: isReady ? "ready" : "" },
        ...(isReady ? ["Ready"] : hint),
      );
      return el("p", {}, tagOf(stage, seat), state);
    });
    return [
      el("h3", {}, kitOf(world, world.only(Match), side).name),
      ...(rows.length > 0 ? rows : [el("p", { className: "tl-muted" }, "The computer")]),
    ];
  });
}
