import { Random } from "tickloom";
import { MOST_CREATURES, type Trainer, Trainers } from "tickloom/components/battle";
import { el } from "tickloom/io/browser";
import { type Contender, randomTrainer, teamProblems } from "tickloom/systems/battle";
import { box, button, newSeed, PRIMARY, portrait, redraw, tintedAs } from "../widgets.ts";
import type { Desk, Draft, Screen } from "./desk.ts";
import { importTeam } from "./files.ts";
import { BLANK, newKey } from "./shelf.ts";
import { titleOf } from "./team-facts.ts";
import "./lobby.css";

export type StartBattle = (contenders: readonly [Contender, Contender]) => void;

interface Corner {
  /** Keys of the shelf or of the game's own teams, the latest pick first. The first that exists plays. */
  picks: readonly string[];
  control: Contender["control"];
}

const CONTROLS = { human: "Person", computer: "Computer" } as const;
const CORNER_NAMES = ["Left corner", "Right corner"];

/** Where two teams and their players are picked. */
export function createLobby(desk: Desk, start: StartBattle, edit: (draft: Draft) => void): Screen {
  const { stage, shelf, notice } = desk;
  const element = box("lobby");
  const rows = stage.engine.world.table(Trainers);
  const given = new Map<string, Trainer>(
    rows.names.map((name) => [`ready-${name}`, rows.get(name)]),
  );
  const drawTeam = (side: number) =>
    given.set(
      `random-${side}`,
      randomTrainer(stage.engine.world, new Random(newSeed()), { name: ["Dusk", "Dawn"][side] }),
    );
  const corners = CORNER_NAMES.map((_, side): Corner => {
    drawTeam(side);
    return { picks: [`random-${side}`], control: side === 0 ? "human" : "computer" };
  });
  corners[0].picks = [...[...shelf.teams.keys()].slice(-1), ...corners[0].picks];

  function teamIn(side: number): { key: string; trainer: Trainer } {
    const key = corners[side].picks.find((key) => shelf.teams.has(key) || given.has(key)) ?? "";
    return { key, trainer: shelf.teams.get(key) ?? given.get(key) ?? BLANK };
  }

  function fight(): void {
    const [first, second] = corners.map(({ control }, side) => ({
      trainer: teamIn(side).trainer,
      control,
    }));
    const reasons = [first, second].flatMap(({ trainer }, side) =>
      teamProblems(stage.engine.world, trainer).map(
        ({ message }) => `${CORNER_NAMES[side]}: ${message}`,
      ),
    );
    if (reasons.length > 0) notice.tell("These teams cannot battle yet.", reasons);
    else start([first, second]);
  }

  function cornerOf(side: number): HTMLElement {
    const corner = corners[side];
    const { key, trainer } = teamIn(side);
    const change = (changes: Partial<Corner>) => {
      Object.assign(corner, changes);
      notice.clear();
      draw();
    };
    const pick = (key: string) => change({ picks: [key, ...corner.picks] });
    const editNew = (template: Trainer) => {
      const draft = { key: newKey(), template };
      pick(draft.key);
      edit(draft);
    };
    const keyed = (name: string) => ({ "data-key": `${name}-${side}` });
    const group = (label: string, teams: [string, Trainer][]) =>
      teams.length > 0 &&
      el(
        "optgroup",
        { label },
        ...teams.map(([value, team]) => el("option", { value }, titleOf(team))),
      );
    const select: HTMLSelectElement = el(
      "select",
      {
        className: "tl-field",
        value: key,
        "aria-label": "Team",
        onchange: () => pick(select.value),
        ...keyed("team"),
      },
      group("Your teams", [...shelf.teams]),
      group(
        "Ready-made",
        [...given].filter(([key]) => key.startsWith("ready-")),
      ),
      group(
        "Random",
        [...given].filter(([key]) => key === `random-${side}`),
      ),
    );
    const player = (control: keyof typeof CONTROLS) =>
      button(CONTROLS[control], () => change({ control }), {
        "aria-pressed": corner.control === control,
        ...keyed(control),
      });
    const shuffle = () => {
      drawTeam(side);
      pick(`random-${side}`);
    };
    return el(
      "section",
      { className: "corner", "aria-label": CORNER_NAMES[side] },
      box("pick", select, box("players", player("human"), player("computer"))),
      el(
        "ol",
        { className: "line-up" },
        ...Array.from({ length: MOST_CREATURES }, (_, slot) =>
          placeOf(trainer.team[slot]?.species),
        ),
      ),
      box(
        "tools",
        button(
          "Edit",
          () => (shelf.teams.has(key) ? edit({ key, template: BLANK }) : editNew(trainer)),
          keyed("edit"),
        ),
        button("New team", () => editNew(BLANK), keyed("new")),
        button("Random", shuffle, keyed("random")),
        button("Import", () => importTeam(desk, (read) => pick(shelf.add(read))), keyed("import")),
      ),
    );
  }

  function placeOf(species: string | undefined): HTMLElement {
    if (species === undefined) return el("li", { className: "vacant" });
    const style = tintedAs(stage, species);
    return el("li", { style }, portrait(stage, species), el("span", {}, species));
  }

  function draw(): void {
    redraw(
      element,
      el(
        "header",
        {},
        el("h2", {}, "Oddlings"),
        el("p", { className: "tl-muted" }, "Pick two teams, and who plays them."),
      ),
      cornerOf(0),
      el("b", { className: "versus" }, "vs"),
      cornerOf(1),
      el("footer", {}, button("Battle!", fight, PRIMARY)),
    );
  }
  return { element, update: draw };
}
