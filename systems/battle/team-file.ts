import { FileError, jsonFileError, parseJsonFile } from "tickloom";
import { type Trainer, Trainers } from "tickloom/components/battle";
import * as z from "zod/mini";
import { type Content, type TeamProblem, teamProblems } from "./team.ts";

const VERSION = 1;
/** Bytes. A full team takes less than 2 KiB. */
export const LARGEST_TEAM_FILE = 64 * 1024;

const header = z.looseObject({ version: z.int() });
const teamFile = z.extend(Trainers.row, { version: z.literal(VERSION) });

/** The text of a team file. It takes an illegal team too, so that unfinished work can be kept. */
export function writeTeamFile({ name, team }: Trainer): string {
  const members = team.map(({ species, moves }) => ({ species, moves }));
  return `${JSON.stringify({ version: VERSION, name, team: members }, null, 2)}\n`;
}

/**
 * Gives a legal team, or throws a `FileError` with each reason and its line in `file`. With
 * `allowUnfinished`, the team may still lack a legal name, creatures, or a creature's moves.
 */
export function readTeamFile(
  content: Content,
  file: string,
  bytes: Uint8Array,
  { allowUnfinished = false } = {},
): Trainer {
  if (bytes.length > LARGEST_TEAM_FILE) {
    const message = `the file is larger than a team's limit of ${LARGEST_TEAM_FILE / 1024} KiB.`;
    throw new FileError([{ file, path: "", message }]);
  }
  const { version } = parseJsonFile(file, bytes, header);
  if (version > VERSION) {
    const message = `this team is of version ${version}, and this game reads up to ${VERSION}.`;
    throw jsonFileError(file, bytes, ["version"], message);
  }
  const { name, team } = parseJsonFile(file, bytes, teamFile);
  const problems = teamProblems(content, { name, team })
    .filter((problem) => !(allowUnfinished && isUnfinished(team, problem)))
    .flatMap(({ path, message }) => jsonFileError(file, bytes, path, message).problems);
  if (problems.length > 0) throw new FileError(problems);
  return { name, team };
}

function isUnfinished(team: Trainer["team"], { path: [part, slot, field] }: TeamProblem): boolean {
  if (part === "name" || team.length === 0) return true;
  return field === "moves" && team[Number(slot)].moves.length === 0;
}
