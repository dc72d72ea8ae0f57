import { defineEnvironment } from "tickloom/io/environments";
import { RACE } from "../../io/environments/race.ts";

export const running = defineEnvironment(RACE);
