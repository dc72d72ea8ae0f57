import { defineEnvironment } from "tickloom/io/environments";
import maze from "../../scenes/maze/environment.ts";

/** The maze in the scene that people play, with its art, lights and effects. */
export default defineEnvironment({
  ...maze,
  scene: "../../scenes/maze/classic.scene.json",
  sceneToWatch: undefined,
});
