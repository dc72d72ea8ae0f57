import { Random } from "tickloom";
import {
  MOST_CREATURES,
  MOST_MOVES,
  type TeamMember,
  type Trainer,
} from "tickloom/components/battle";
import { el, setText } from "tickloom/io/browser";
import { randomTrainer, teamProblems } from "tickloom/systems/battle";
import { confirmingButton } from "../presses.ts";
import { box, button, newSeed, PRIMARY, portrait, redraw, tintedAs } from "../widgets.ts";
import { coverageChart } from "./coverage.ts";
import type { Desk, Draft, Screen } from "./desk.ts";
import { exportTeam } from "./files.ts";
import { memberSheet } from "./member-sheet.ts";
import { BLANK, isSame } from "./shelf.ts";
import { createSpeciesList } from "./species-list.ts";
import { startingMoves } from "./team-facts.ts";
import "./editor.css";

/** Far past a legal name, so that the verdict gives the limit, and well within a team file's. */
const LONGEST_TYPED = 200;

/** Edits one team. Each change is kept at once and can be undone, and another tab's show here too. */
export function createEditor(
  { stage, shelf, notice }: Desk,
  { key, template }: Draft,
  close: () => void,
): Screen {
  const { world } = stage.engine;
  /** Undefined for a team that is not worth keeping. */
  let kept = shelf.teams.get(key);
  let trainer = kept ?? template;
  let selected = 0;
  const earlier: Trainer["team"][] = [];

  const name = el("input", {
    className: "tl-field",
    value: trainer.name,
    maxLength: LONGEST_TYPED,
    placeholder: "Trainer’s name",
    "aria-label": "Trainer’s name",
    oninput: () => keep({ name: name.value }),
  });
  const [tools, slots, sheet, coverage] = ["tools", "slots", "sheet", "coverage"].map((it) =>
    box(it),
  );
  const verdict = el("p", { className: "verdict", role: "status" });
  const speciesList = createSpeciesList(stage, add);

  function keep(changes: Partial<Trainer>): void {
    trainer = { ...trainer, ...changes };
    notice.clear();
    kept = isSame(trainer, template) || isSame(trainer, BLANK) ? undefined : trainer;
    shelf.keep(key, kept);
  }

  function followOtherTab(): void {
    const theirs = shelf.teams.get(key);
    if (isSame(theirs, kept)) return;
    kept = theirs;
    if (!theirs) {
      notice.tell("This team was deleted in another tab.", [
        "Change it here to keep it after all.",
      ]);
      return;
    }
    // Undo then takes back their change alone, and not silently with one of ours.
    if (!isSame({ ...theirs, name: trainer.name }, trainer)) earlier.push(trainer.team);
    trainer = theirs;
    name.value = theirs.name;
    notice.clear();
  }

  function setTeam(team: Trainer["team"], select = selected): void {
    earlier.push(trainer.team);
    selected = select;
    keep({ team });
  }

  function add(species: string): void {
    const { team } = trainer;
    if (team.length >= MOST_CREATURES) {
      notice.tell(`A team has ${MOST_CREATURES} creatures at most.`, [
        `Remove one to make room for ${species}.`,
      ]);
      return;
    }
    setTeam([...team, { species, moves: startingMoves(world, species) }], team.length);
  }

  function toggleMove({ species, moves }: TeamMember, move: string): void {
    if (!moves.includes(move) && moves.length >= MOST_MOVES) {
      notice.tell(`A creature knows ${MOST_MOVES} moves at most.`, [
        `Drop one to make room for ${move}.`,
      ]);
      return;
    }
    const toggled = moves.includes(move) ? moves.filter((it) => it !== move) : [...moves, move];
    setTeam(trainer.team.map((it, slot) => (slot === selected ? { species, moves: toggled } : it)));
  }

  function shift(by: number): void {
    const team = [...trainer.team];
    [team[selected], team[selected + by]] = [team[selected + by], team[selected]];
    setTeam(team, selected + by);
  }

  function remove(): void {
    kept = undefined;
    shelf.delete(key);
    close();
  }

  function slotOf(slot: number): HTMLElement {
    const member = trainer.team[slot];
    if (!member) return box("vacant", slot + 1);
    const select = () => {
      selected = slot;
      draw();
    };
    return el(
      "button",
      {
        className: "tile",
        style: tintedAs(stage, member.species),
        onclick: select,
        "aria-pressed": slot === selected,
        "data-key": `slot-${slot}`,
      },
      el("small", {}, slot === 0 ? "Lead" : slot + 1),
      portrait(stage, member.species),
      el("span", {}, member.species),
    );
  }

  function drawTools(): void {
    const { team } = trainer;
    redraw(
      tools,
      button("Random team", () => setTeam(randomTrainer(world, new Random(newSeed())).team, 0)),
      button("Undo", () => keep({ team: earlier.pop() ?? team }), {
        disabled: earlier.length === 0,
      }),
      button("Export", () => exportTeam(trainer), { disabled: isSame(trainer, BLANK) }),
      confirmingButton("Delete", remove, { question: "Really delete" }),
    );
  }

  function draw(): void {
    const { team } = trainer;
    selected = Math.max(0, Math.min(selected, team.length - 1));
    const member = team[selected];
    const problems = teamProblems(world, trainer).map(({ message }) => message);
    setText(
      verdict,
      problems.length > 0 ? `Not ready: ${problems.join(" Also, ")}` : "Ready to battle.",
    );
    verdict.dataset.ready = String(problems.length === 0);
    drawTools();
    redraw(slots, ...Array.from({ length: MOST_CREATURES }, (_, slot) => slotOf(slot)));
    redraw(coverage, ...coverageChart(stage, team));
    speciesList.mark(team.map((it) => it.species));
    if (!member) {
      redraw(
        sheet,
        el(
          "p",
          { className: "hint" },
          "Pick a creature from the list, or start from a random team.",
        ),
      );
      return;
    }
    const order = box(
      "tools",
      button("←", () => shift(-1), {
        disabled: selected === 0,
        "aria-label": "Earlier in the team",
      }),
      button("→", () => shift(1), {
        disabled: selected === team.length - 1,
        "aria-label": "Later in the team",
      }),
      button("Remove", () => setTeam(team.filter((_, slot) => slot !== selected))),
    );
    redraw(sheet, ...memberSheet(stage, member, order, (move) => toggleMove(member, move)));
  }

  const element = box(
    "editor",
    el("header", {}, button("Done", close, PRIMARY), name, verdict, tools),
    slots,
    box("details", sheet, coverage),
    speciesList.element,
  );
  function update(): void {
    followOtherTab();
    draw();
  }
  return { element, update };
}
