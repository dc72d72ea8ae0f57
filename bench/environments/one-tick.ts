import { defineEnvironment } from "tickloom/io/environments";
import pingpong from "../../scenes/pingpong/environment.ts";

export default defineEnvironment({
  ...pingpong,
  scene: "../../scenes/pingpong/game.scene.json",
  ticksPerStep: 1,
});
