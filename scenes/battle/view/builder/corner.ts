import { Random } from "tickloom";
import { MOST_CREATURES, type Trainer, Trainers } from "tickloom/components/battle";
import { type Child, el, type Stage } from "tickloom/io/browser";
import { randomTrainer } from "tickloom/systems/battle";
import { box, button, newSeed, portrait, tintedAs } from "../widgets.ts";
import type { Desk, Draft } from "./desk.ts";
import { importTeam } from "./files.ts";
import { BLANK, newKey } from "./shelf.ts";
import { titleOf } from "./team-facts.ts";

interface CornerOptions {
  readonly side: number;
  readonly label: string;
  /** The trainer of its random teams. */
  readonly randomName: string;
  edit(draft: Draft): void;
  onChange(): void;
}

/** Where one team is picked: from the shelf, from the game's own, or at random. */
export class Corner {
  readonly #given: Map<string, Trainer>;
  readonly #randomKey: string;
  /** Keys of the shelf or of the game's own teams, the latest pick first. The first that exists plays. */
  #picks: readonly string[];

  constructor(
    private readonly desk: Desk,
    private readonly options: CornerOptions,
  ) {
    const rows = desk.stage.engine.world.table(Trainers);
    this.#given = new Map(rows.names.map((name) => [`ready-${name}`, rows.get(name)]));
    this.#randomKey = `random-${options.side}`;
    this.#drawTeam();
    const newest = options.side === 0 ? [...desk.shelf.teams.keys()].slice(-1) : [];
    this.#picks = [...newest, this.#randomKey];
  }

  get trainer(): Trainer {
    return this.desk.shelf.teams.get(this.#key) ?? this.#given.get(this.#key) ?? BLANK;
  }

  /** `beside` goes next to the list of teams. */
  draw(beside?: Child): HTMLElement {
    return el(
      "section",
      { className: "corner", "aria-label": this.options.label },
      box("pick", this.#list(), beside),
      lineUp(this.desk.stage, this.trainer),
      this.#tools(),
    );
  }

  get #key(): string {
    return this.#picks.find((key) => this.desk.shelf.teams.has(key) || this.#given.has(key)) ?? "";
  }

  #pick(key: string): void {
    this.#picks = [key, ...this.#picks];
    this.desk.notice.clear();
    this.options.onChange();
  }

  #drawTeam(): void {
    const { world } = this.desk.stage.engine;
    const name = this.options.randomName;
    this.#given.set(this.#randomKey, randomTrainer(world, new Random(newSeed()), { name }));
  }

  #keyed(name: string) {
    return { "data-key": `${name}-${this.options.side}` };
  }

  #list(): HTMLElement {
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
        value: this.#key,
        "aria-label": "Team",
        onchange: () => this.#pick(select.value),
        ...this.#keyed("team"),
      },
      group("Your teams", [...this.desk.shelf.teams]),
      group(
        "Ready-made",
        [...this.#given].filter(([key]) => key !== this.#randomKey),
      ),
      group(
        "Random",
        [...this.#given].filter(([key]) => key === this.#randomKey),
      ),
    );
    return select;
  }

  #tools(): HTMLElement {
    const { desk, trainer } = this;
    const { edit } = this.options;
    const key = this.#key;
    const editNew = (template: Trainer) => {
      const draft = { key: newKey(), template };
      this.#pick(draft.key);
      edit(draft);
    };
    const editThis = () =>
      desk.shelf.teams.has(key) ? edit({ key, template: BLANK }) : editNew(trainer);
    const shuffle = () => {
      this.#drawTeam();
      this.#pick(this.#randomKey);
    };
    const importOne = () => importTeam(desk, (read) => this.#pick(desk.shelf.add(read)));
    return box(
      "tools",
      button("Edit", editThis, this.#keyed("edit")),
      button("New team", () => editNew(BLANK), this.#keyed("new")),
      button("Random", shuffle, this.#keyed("random")),
      button("Import", importOne, this.#keyed("import")),
    );
  }
}

export function lineUp(stage: Stage, { team }: Trainer): HTMLElement {
  function placeOf(species: string | undefined): HTMLElement {
    if (species === undefined) return el("li", { className: "vacant" });
    const style = tintedAs(stage, species);
    return el("li", { style }, portrait(stage, species), el("span", {}, species));
  }
  const places = Array.from({ length: MOST_CREATURES }, (_, slot) => placeOf(team[slot]?.species));
  return el("ol", { className: "line-up" }, ...places);
}
