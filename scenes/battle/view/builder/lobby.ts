import { type Child, el } from "tickloom/io/browser";
import { type Contender, teamProblems } from "tickloom/systems/battle";
import { box, button, PRIMARY, redraw } from "../widgets.ts";
import { Corner } from "./corner.ts";
import type { Desk, Draft, Screen } from "./desk.ts";
import "./lobby.css";

export type StartBattle = (contenders: readonly [Contender, Contender]) => void;

const CONTROLS = { human: "Person", computer: "Computer" } as const;
const CORNERS = [
  { label: "Left corner", randomName: "Dusk" },
  { label: "Right corner", randomName: "Dawn" },
];

/** Where two teams and their players are picked. */
export function createLobby(desk: Desk, edit: (draft: Draft) => void, start: StartBattle): Screen {
  const { stage, notice } = desk;
  const element = box("lobby");
  const corners = CORNERS.map(
    (names, side) => new Corner(desk, { ...names, side, edit, onChange: draw }),
  );
  const controls: Contender["control"][] = ["human", "computer"];

  function fight(): void {
    const [first, second] = corners.map(({ trainer }, side) => ({
      trainer,
      control: controls[side],
    }));
    const reasons = [first, second].flatMap(({ trainer }, side) =>
      teamProblems(stage.engine.world, trainer).map(
        ({ message }) => `${CORNERS[side].label}: ${message}`,
      ),
    );
    if (reasons.length > 0) notice.tell("These teams cannot battle yet.", reasons);
    else start([first, second]);
  }

  function cornerOf(side: number): HTMLElement {
    function player(control: keyof typeof CONTROLS): HTMLElement {
      const choose = () => {
        controls[side] = control;
        notice.clear();
        draw();
      };
      return button(CONTROLS[control], choose, {
        "aria-pressed": controls[side] === control,
        "data-key": `${control}-${side}`,
      });
    }
    return corners[side].draw(box("players", player("human"), player("computer")));
  }

  function draw(): void {
    const action = button("Battle!", fight, PRIMARY);
    drawLobby(element, "Pick two teams, and who plays them.", [cornerOf(0), cornerOf(1)], action);
  }
  return { element, update: draw };
}

/** The title and what to do, two corners that face each other, and a button. */
export function drawLobby(
  element: HTMLElement,
  task: string,
  [left, right]: readonly HTMLElement[],
  action: Child,
): void {
  redraw(
    element,
    el("header", {}, el("h2", {}, "Oddlings"), el("p", { className: "tl-muted" }, task)),
    left,
    el("b", { className: "versus" }, "vs"),
    right,
    el("footer", {}, action),
  );
}
