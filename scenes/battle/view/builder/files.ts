import { messageOf } from "tickloom";
import type { Trainer } from "tickloom/components/battle";
import { el } from "tickloom/io/browser";
import {
  LARGEST_TEAM_FILE,
  readTeamFile,
  teamProblems,
  writeTeamFile,
} from "tickloom/systems/battle";
import type { Desk } from "./desk.ts";
import { BLANK, isSame } from "./shelf.ts";

export function exportTeam(trainer: Trainer): void {
  const href = `data:application/json,${encodeURIComponent(writeTeamFile(trainer))}`;
  const stem = trainer.name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "unnamed";
  el("a", { href, download: `${stem}.team.json` }).click();
}

/** Asks for a file. It may hold an unfinished team, but one that breaks the rules is refused. */
export function importTeam({ stage, notice }: Desk, take: (trainer: Trainer) => void): void {
  const input = el("input", { type: "file", accept: ".json,application/json" });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      // One byte past the limit is enough to refuse a file of any size.
      const bytes = new Uint8Array(await file.slice(0, LARGEST_TEAM_FILE + 1).arrayBuffer());
      const { world } = stage.engine;
      const trainer = readTeamFile(world, file.name, bytes, { allowUnfinished: true });
      if (isSame(trainer, BLANK)) throw new Error(`${file.name} holds no name and no creature.`);
      take(trainer);
      const lacks = teamProblems(world, trainer).map(({ message }) => message);
      if (lacks.length > 0) notice.tell("That team is imported, but cannot battle yet.", lacks);
    } catch (error) {
      notice.tell("That team was not imported.", messageOf(error).split("\n"));
    }
  };
  input.click();
}
