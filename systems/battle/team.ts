import { type Random, unknownName, type World } from "tickloom";
import {
  MOST_CREATURES,
  MOST_MOVES,
  Moves,
  Species,
  type TeamMember,
  type Trainer,
} from "tickloom/components/battle";

/** In code points. */
export const LONGEST_NAME = 24;

/** Whatever has the battle's tables. */
export type Content = Pick<World, "table">;

/** Something wrong with a team, and the path to the value at fault. */
export interface TeamProblem {
  /** Where in the `Trainer`, such as `["team", 2, "moves", 0]`. */
  readonly path: readonly (string | number)[];
  readonly message: string;
}

/** Every reason that the trainer may not battle; none for a legal team. */
export function teamProblems(content: Content, { name, team }: Trainer): TeamProblem[] {
  const problems: TeamProblem[] = [];
  const nameProblem = problemWithName(name);
  if (nameProblem) problems.push({ path: ["name"], message: nameProblem });
  if (team.length < 1 || team.length > MOST_CREATURES) {
    const message = `a team has 1 to ${MOST_CREATURES} creatures, not ${team.length}.`;
    problems.push({ path: ["team"], message });
  }
  for (const [index, member] of team.slice(0, MOST_CREATURES).entries()) {
    for (const { path, message } of memberProblems(content, member)) {
      problems.push({ path: ["team", index, ...path], message });
    }
  }
  return problems;
}

function problemWithName(name: string): string | undefined {
  const { length } = [...name];
  if (name.trim() === "") return "the trainer needs a name.";
  if (length > LONGEST_NAME) return `a name has ${LONGEST_NAME} characters at most, not ${length}.`;
  return /[\p{Cc}\p{Zl}\p{Zp}]/u.test(name) ? "a name is one line of plain text." : undefined;
}

function* memberProblems(content: Content, { species, moves }: TeamMember): Iterable<TeamProblem> {
  const allSpecies = content.table(Species);
  if (!allSpecies.has(species)) {
    yield { path: ["species"], message: unknownName("species", species, allSpecies.names) };
    return;
  }
  if (moves.length < 1 || moves.length > MOST_MOVES) {
    const message = `${species} needs 1 to ${MOST_MOVES} moves, not ${moves.length}.`;
    yield { path: ["moves"], message };
  }
  const learnable = allSpecies.get(species).moves;
  for (const [index, move] of moves.slice(0, MOST_MOVES).entries()) {
    const path = ["moves", index];
    if (!content.table(Moves).has(move)) {
      yield { path, message: unknownName("move", move, learnable) };
    } else if (!learnable.includes(move)) {
      yield { path, message: `${species} cannot learn ${move}.` };
    } else if (moves.indexOf(move) < index) {
      yield { path, message: `${species} has ${move} twice.` };
    }
  }
}

/** Throws the reasons, if there are any. */
export function demandLegal(content: Content, trainer: Trainer): void {
  const reasons = teamProblems(content, trainer).map(({ message }) => message);
  if (reasons.length > 0) throw new Error(`This team cannot battle: ${reasons.join(" ")}`);
}

/** A legal team of different species, each with as many moves as it can have, one an attack. */
export function randomTrainer(
  content: Content,
  random: Random,
  { name = "Challenger", size = MOST_CREATURES } = {},
): Trainer {
  const allSpecies = content.table(Species);
  const isAttack = (move: string) => content.table(Moves).get(move).category !== "status";
  const chosen = random.shuffle([...allSpecies.names]).slice(0, Math.min(size, MOST_CREATURES));
  const team = chosen.map((species) => {
    const moves = random.shuffle([...allSpecies.get(species).moves]);
    const attack = Math.max(0, moves.findIndex(isAttack));
    [moves[0], moves[attack]] = [moves[attack], moves[0]];
    return { species, moves: moves.slice(0, MOST_MOVES) };
  });
  return { name, team };
}
