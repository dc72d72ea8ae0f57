import { definePlugin, watch } from "tickloom";
import { SecretsRevealed, secrets } from "tickloom/systems/secrets";
import { arenaLook } from "../look/index.ts";
import { ClaimWin, countHoldUps, Rematch, Resign, startRematch } from "./endings.ts";
import { phaseOf, Versus } from "./seats.ts";
import { askAgainForTeams, askForTeams, fieldTeams } from "./teams.ts";
import { askForChoices, makeChoices, waitForChoices } from "./turns.ts";

/** A battle between players 1 and 2, who choose in secret. Nothing here knows whether they are online. */
export const battleVersus = definePlugin({
  name: "battleVersus",
  requires: [secrets, arenaLook],
  resources: [Versus],
  commands: [Resign, ClaimWin, Rematch],
  watchers: [
    watch(SecretsRevealed, (world) =>
      phaseOf(world) === "picking" ? fieldTeams(world) : makeChoices(world),
    ),
  ],
  setup: [askForTeams],
  late: [askAgainForTeams, askForChoices, countHoldUps, waitForChoices, startRematch],
});
