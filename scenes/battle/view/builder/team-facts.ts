import type { World } from "tickloom";
import {
  MOST_MOVES,
  Moves,
  Species,
  type TeamMember,
  type Trainer,
  Types,
} from "tickloom/components/battle";

type Content = Pick<World, "table">;

export interface Coverage {
  readonly type: string;
  /** How many of the team have an attack that is strong against this type. */
  readonly strong: number;
  /** How many take more, and how many less, from its moves. */
  readonly weak: number;
  readonly resistant: number;
}

/** Species and moves that the content lacks count for nothing. */
export function coverageOf(content: Content, team: readonly TeamMember[]): Coverage[] {
  const [types, species, moves] = [
    content.table(Types),
    content.table(Species),
    content.table(Moves),
  ];
  const known = team.filter((member) => species.has(member.species));
  const against = (attacker: string, defender: string) =>
    types.get(attacker).against[defender] ?? 1;
  return types.names.map((type) => {
    const isStrong = (name: string) => {
      const move = moves.has(name) ? moves.get(name) : undefined;
      return move?.type && move.category !== "status" && against(move.type, type) > 1;
    };
    const taken = known.map((member) =>
      species.get(member.species).types.reduce((product, own) => product * against(type, own), 1),
    );
    return {
      type,
      strong: known.filter((member) => member.moves.some(isStrong)).length,
      weak: taken.filter((multiplier) => multiplier > 1).length,
      resistant: taken.filter((multiplier) => multiplier < 1).length,
    };
  });
}

export function titleOf({ name }: Trainer): string {
  return name.trim() || "Unnamed";
}

export function startingMoves(content: Content, species: string): string[] {
  return content.table(Species).get(species).moves.slice(0, MOST_MOVES);
}

/** Those in whose name, types, ability or moves every word of the query occurs. */
export function searchSpecies(content: Content, query: string): string[] {
  const all = content.table(Species);
  const words = query.toLowerCase().split(/\s+/);
  return all.names.filter((name) => {
    const { types, ability, moves } = all.get(name);
    const text = [name, ...types, ability, ...moves].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
