import { el, type Stage } from "tickloom/io/browser";
import { trainerOf } from "../../look/wording.ts";
import { Resign } from "../../versus/endings.ts";
import { phaseOf, SIDES } from "../../versus/seats.ts";
import { confirmingButton } from "../presses.ts";
import { box, redraw, whenChanged } from "../widgets.ts";
import { isMirrored, ownSide, type Standing, standingBadge, standingOf } from "./standing.ts";

interface Row {
  readonly side: number;
  readonly name: string;
  readonly isOwn: boolean;
  readonly standing: Standing;
}

/** Who has chosen, and the way to give up. */
export function createPlayers(stage: Stage) {
  const list = el("ul", { "aria-label": "Players" });
  const resign = resignButton(stage);
  const rowOf = ({ side, name, isOwn, standing }: Row) =>
    el(
      "li",
      { className: "line", "data-side": side },
      el("b", {}, name),
      isOwn && el("small", {}, "you"),
      standingBadge(standing),
    );
  const show = whenChanged((rows: Row[]) => redraw(list, ...rows.map(rowOf)));

  function update(battle: number): void {
    const { world } = stage.engine;
    const own = ownSide(stage);
    const rows = SIDES.map((side) => ({
      side,
      name: trainerOf(world, battle, side),
      isOwn: side === own,
      standing: standingOf(world, side),
    }));
    show(isMirrored(stage) ? rows.reverse() : rows);
    resign.hidden = own === undefined || phaseOf(world) !== "fighting";
  }
  return { name: "Players", element: box("trainers", list, resign), update };
}

export function resignButton(stage: Stage): HTMLElement {
  return confirmingButton("Resign", () => stage.engine.send(Resign), { question: "Really resign" });
}
