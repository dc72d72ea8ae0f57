import { messageOf } from "tickloom";
import type { Trainer } from "tickloom/components/battle";
import { el } from "tickloom/io/browser";
import { LARGEST_TEAM_FILE, readTeamFile, writeTeamFile } from "tickloom/systems/battle";
import type { Desk } from "./desk.ts";

export function exportTeam(trainer: Trainer): void {
  const href = `data:application/json,${encodeURIComponent(writeTeamFile(trainer))}`;
  const stem = trainer.name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "unnamed";
  el("a", { href, download: `${stem}.team.json` }).click();
}

/** Asks for a file. One that holds no legal team is refused with its reasons. */
export function importTeam({ stage, notice }: Desk, take: (trainer: Trainer) => void): void {
  const input = el("input", { type: "file", accept: ".json,application/json" });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      // One byte past the limit is enough to refuse a file of any size.
      const bytes = new Uint8Array(await file.slice(0, LARGEST_TEAM_FILE + 1).arrayBuffer());
      take(readTeamFile(stage.engine.world, file.name, bytes));
    } catch (error) {
      notice.tell("That team was not imported.", messageOf(error).split("\n"));
    }
  };
  input.click();
}
