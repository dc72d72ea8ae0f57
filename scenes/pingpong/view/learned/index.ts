import { defineView, el, onPress, setText } from "tickloom/io/browser";
import { agentIo } from "tickloom/io/environments";
import environment from "../../environment.ts";
import { Network } from "../../learned/network.ts";
import player from "../../learned/player.json" with { type: "json" };
import { curveOf } from "./curve.ts";
import { diagramOf } from "./diagram.ts";
import "./learned.css";

/** The ordinary game, with a network at its controls and a picture of that network beside it. */
export default defineView((stage) => {
  let isPersonPlaying = false;
  const network = new Network(player.weights);
  const agent = agentIo(environment, (observation) => network.choose(observation));
  stage.onInput((engine) => {
    if (!isPersonPlaying) agent.pollInput(engine);
  });

  const button = el("button", { className: "tl-button tl-primary", onclick: swap }, "Take over");
  function swap(): void {
    isPersonPlaying = !isPersonPlaying;
    stage.engine.controls.release("move");
    stage.engine.controls.takeOver();
    setText(button, isPersonPlaying ? "Hand back" : "Take over");
  }
  onPress(stage, ["KeyT", "GamepadNorth"], swap);

  const observation = new Float32Array(environment.spaces.observationSize);
  const diagram = diagramOf(network, observation.length);
  stage.onFrame(() => {
    environment.observe(stage.engine.world, observation.fill(0), 1);
    diagram.show(observation);
  });

  const stat = (label: string, score: number) =>
    el("div", { className: "tl-stat" }, label, el("b", {}, score.toLocaleString("en")));
  const { weights, curve, scores } = player;
  stage.root.append(
    el(
      "aside",
      { className: "learned" },
      el(
        "header",
        {},
        el("h2", { className: "tl-title" }, "Self-taught"),
        el(
          "p",
          { className: "tl-muted" },
          `${weights.length} weights, and the same controls as you.`,
        ),
      ),
      diagram.element,
      el(
        "figure",
        { className: "tl-stat" },
        `${curve.length} generations of training`,
        curveOf(curve),
      ),
      el(
        "div",
        { className: "scores" },
        stat("Its average", scores.learned),
        stat("At random", scores.random),
      ),
      button,
    ),
  );
});
