import { Abilities, MOST_MOVES, Moves, Species, type TeamMember } from "tickloom/components/battle";
import { type Child, el, type Stage } from "tickloom/io/browser";
import { box, figuresOf, meter, portrait, SHORT_STATS, tinted, typeChips } from "../widgets.ts";
import "./member-sheet.css";

/** A base stat that fills its bar. */
const FULL_BAR = 130;
const STAT_LABELS: Record<string, string> = { hp: "HP", ...SHORT_STATS };

/** One creature of a team: what it is, and the moves that it can learn. */
export function memberSheet(
  stage: Stage,
  member: TeamMember,
  tools: HTMLElement,
  toggle: (move: string) => void,
): Child[] {
  const { world } = stage.engine;
  const all = world.table(Species);
  const title = el("h2", { className: "tl-title" }, member.species);
  if (!all.has(member.species)) return [box("heading", title, tools)];
  const { types, description, stats, ability, weight, moves } = all.get(member.species);

  function moveTile(move: string): HTMLElement {
    const row = moves.includes(move) ? world.table(Moves).get(move) : undefined;
    const slot = member.moves.indexOf(move);
    return el(
      "button",
      {
        className: "tile",
        style: tinted(stage, row?.type ?? null),
        onclick: () => toggle(move),
        "aria-pressed": slot >= 0,
        "data-key": move,
      },
      el("i", { "aria-hidden": true }, slot >= 0 && slot + 1),
      box("heading", el("b", {}, move), row && typeChips(stage, [row.type])),
      el(
        "small",
        {},
        row
          ? `${figuresOf(stage, move)} · ${row.pp} PP. ${row.description}`
          : "It cannot learn this.",
      ),
    );
  }

  const statRows = Object.entries(stats).map(([stat, base]) =>
    el("li", {}, el("small", {}, STAT_LABELS[stat]), el("b", {}, base), meter(base / FULL_BAR)),
  );
  return [
    el(
      "div",
      { className: "profile", style: tinted(stage, types[0]) },
      portrait(stage, member.species),
      box(
        "about",
        box("heading", title, typeChips(stage, types), tools),
        el("p", { className: "tl-muted" }, `${description} ${weight}\u00a0kg.`),
        ability !== null &&
          el("p", {}, el("b", {}, `${ability}. `), world.table(Abilities).get(ability).description),
      ),
      el("ul", { className: "stats", "aria-label": "Base stats" }, ...statRows),
    ),
    el("h3", {}, `Moves · ${member.moves.length} of ${MOST_MOVES}`),
    // A team kept from other content may hold a move that is not on the list, and must be able to drop it.
    box("learnable", ...[...new Set([...moves, ...member.moves])].map(moveTile)),
  ];
}
