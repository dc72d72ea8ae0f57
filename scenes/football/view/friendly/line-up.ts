import { Human } from "tickloom/components/football";
import { el, type Stage } from "tickloom/io/browser";
import { playersOf } from "tickloom/io/players";
import type { SideName } from "../../friendly/sides.ts";
import { follow, keyCap, keyOf, tagOf } from "./people.ts";

/** Under the pitch: who plays for each side, and their keys. */
export function createLineUp(stage: Stage): HTMLElement {
  return el(
    "div",
    { className: "band bottom" },
    createSide(stage, "west"),
    createSide(stage, "east"),
  );
}

function createSide(stage: Stage, side: SideName): HTMLElement {
  function read() {
    const { world } = stage.engine;
    const { seats } = playersOf(stage);
    return Array.from(world.query(Human), (id) => world.read(id, Human))
      .filter((human) => human.side === side)
      .map(({ seat }) => ({
        seat,
        isUnplugged: seats[seat - 1]?.isUnplugged,
        pass: keyOf(stage, seat, "pass"),
        shoot: keyOf(stage, seat, "shoot"),
      }));
  }
  return follow(stage, el("div", { className: `people ${side}` }), read, (people) =>
    people.map(({ seat, isUnplugged, pass, shoot }) => {
      const keys = pass && shoot ? [keyCap(pass), " pass ", keyCap(shoot), " shoot"] : [];
      const words = isUnplugged ? ["Gamepad unplugged"] : keys;
      return el("p", {}, tagOf(stage, seat), el("span", { className: "tl-no-touch" }, ...words));
    }),
  );
}
