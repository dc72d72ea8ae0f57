import type { World } from "tickloom";
import { Match, Side } from "tickloom/components/football";
import { el, type Stage, setText } from "tickloom/io/browser";
import { kitOf } from "../look/style.ts";

const HEADINGS = ["As it stands", "Won", "Drawn", "Lost", "Goals", "Points a match"];
const POINTS_FOR_A_WIN = 3;

class Club {
  won = 0;
  drawn = 0;
  lost = 0;
  scored = 0;
  conceded = 0;

  constructor(
    readonly name: string,
    readonly shirt: string,
  ) {}

  add(scored: number, conceded: number): void {
    this[scored > conceded ? "won" : scored < conceded ? "lost" : "drawn"]++;
    this.scored += scored;
    this.conceded += conceded;
  }

  /** For each match, since fixtures are drawn by lot and some clubs have more. */
  get points(): number {
    return (POINTS_FOR_A_WIN * this.won + this.drawn) / (this.won + this.drawn + this.lost);
  }
}

/** The league's table, with every match counted at its present score. */
export class Standings {
  isOn = false;
  readonly element: HTMLElement;
  readonly #body = el("tbody");

  constructor(stage: Stage) {
    const head = el("tr", {}, ...HEADINGS.map((heading) => el("th", {}, heading)));
    const table = el("table", {}, el("thead", {}, head), this.#body);
    this.element = el("div", { className: "tl-panel standings", hidden: true }, table);
    stage.onFrame(() => {
      this.element.hidden = !this.isOn;
      if (this.isOn) this.#show(rankClubs(stage.engine.world));
    });
  }

  #show(clubs: Club[]): void {
    const body = this.#body;
    if (body.rows.length !== clubs.length) {
      body.replaceChildren(...clubs.map(() => el("tr", {}, ...HEADINGS.map(() => el("td")))));
    }
    clubs.forEach(({ name, shirt, won, drawn, lost, scored, conceded, points }, place) => {
      const row = body.rows[place];
      row.style.setProperty("--shirt", shirt);
      [name, won, drawn, lost, `${scored} – ${conceded}`, points.toFixed(2)].forEach(
        (value, column) => {
          setText(row.cells[column], value);
        },
      );
    });
  }
}

/** The best first. */
export function rankClubs(world: World): Club[] {
  const clubs = new Map<string, Club>();
  for (const match of world.query(Match)) {
    const { goals } = world.get(match, Match);
    for (const side of ["west", "east"] as const) {
      const { name, shirt } = kitOf(world, match, side);
      const club = clubs.get(name) ?? new Club(name, shirt);
      club.add(goals[Side[side]], goals[side === "west" ? Side.east : Side.west]);
      clubs.set(name, club);
    }
  }
  return [...clubs.values()].sort((one, other) => other.points - one.points);
}
