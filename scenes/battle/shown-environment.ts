import { defineEnvironment } from "tickloom/io/environments";
import { duel } from "./environment.ts";

/** The same battles in the arena, for recordings to watch. It is too slow to train in. */
export default defineEnvironment({ ...duel, scene: "./shown.scene.json" });
