import { Species } from "tickloom/components/battle";
import { el, type Stage } from "tickloom/io/browser";
import { box, portrait, tinted, typeChips } from "../widgets.ts";
import { searchSpecies } from "./team-facts.ts";
import "./species-list.css";

/** Every species, with a search. */
export function createSpeciesList(stage: Stage, add: (species: string) => void) {
  const { world } = stage.engine;
  const all = world.table(Species);
  const tiles = new Map(
    all.names.map((name) => {
      const { types, description } = all.get(name);
      const properties = {
        className: "tile",
        style: tinted(stage, types[0]),
        title: description,
        "aria-label": `Add ${name}`,
        onclick: () => add(name),
      };
      return [
        name,
        el("button", properties, portrait(stage, name), el("b", {}, name), typeChips(stage, types)),
      ];
    }),
  );
  const nothing = el("p", { className: "hint", hidden: true }, "No creature matches.");
  const search = el("input", {
    className: "tl-field",
    type: "search",
    placeholder: "Search by name, type, ability or move",
    "aria-label": "Search",
  });
  search.oninput = () => {
    const found = searchSpecies(world, search.value);
    for (const [name, tile] of tiles) tile.hidden = !found.includes(name);
    nothing.hidden = found.length > 0;
  };

  function mark(inTeam: readonly string[]): void {
    for (const [name, tile] of tiles) tile.classList.toggle("taken", inTeam.includes(name));
  }
  return { element: box("species", search, box("found", ...tiles.values(), nothing)), mark };
}
