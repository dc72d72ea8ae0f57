import type { Network } from "../../learned/network.ts";
import { svg } from "./svg.ts";

const WIDTH = 240;
const HEIGHT = 170;
/** By layer: its place across the picture, its share of the height, and a neuron's radius. */
const LAYERS = [
  { x: 52, spread: 1, radius: 3.6 },
  { x: 128, spread: 0.8, radius: 6 },
  { x: 190, spread: 0.56, radius: 8 },
];
/** What the observation tells of, and the index of the middle of those numbers. */
const SENSES = { racket: 0.5, level: 2, ball: 5, rings: 10.5 };
const ACTIONS = ["left", "stay", "right"];

/** A picture of a network. `show` lights its neurons as they are for an observation. */
export function diagramOf(network: Network, inputs: number) {
  const sizes = [inputs, network.neurons.length, ACTIONS.length];
  const placeOf = (layer: number, index: number) => ({
    x: LAYERS[layer].x,
    y: HEIGHT * (0.5 + LAYERS[layer].spread * ((index + 0.5) / sizes[layer] - 0.5)),
  });

  const layers = sizes.map((size, layer) =>
    Array.from({ length: size }, (_, index) => {
      const { x, y } = placeOf(layer, index);
      const links = Array.from({ length: sizes[layer + 1] ?? 0 }, (_, next) => {
        const to = placeOf(layer + 1, next);
        const weight =
          layer === 0
            ? network.neurons[next].weights[index]
            : network.neurons[index].say * (next - ACTIONS.indexOf("stay"));
        const middle = (x + to.x) / 2;
        return svg("path", {
          d: `M${x} ${y}C${middle} ${y} ${middle} ${to.y} ${to.x} ${to.y}`,
          class: weight > 0 ? "raises" : "lowers",
          "stroke-width": Math.min(2.4, 0.45 * Math.abs(weight)),
        });
      });
      const neuron = svg("circle", { cx: x, cy: y, r: LAYERS[layer].radius });
      return { neuron, links: svg("g", {}, ...links) };
    }),
  );
  const senses = Object.entries(SENSES).map(([name, index]) =>
    svg("text", { x: LAYERS[0].x - 10, y: placeOf(0, index).y, "text-anchor": "end" }, name),
  );
  const actions = ACTIONS.map((name, index) =>
    svg("text", { x: LAYERS[2].x + 14, y: placeOf(2, index).y }, name),
  );
  const element = svg(
    "svg",
    {
      class: "diagram",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "The network",
    },
    ...layers.flat().map(({ links }) => links),
    ...layers.flat().map(({ neuron }) => neuron),
    ...senses,
    ...actions,
  );

  function show(observation: Float32Array): void {
    const choice = network.choose(observation);
    const chosen = ACTIONS.map((_, index) => Number(index === choice));
    const levels = network.neurons.map(({ level }) => level);
    for (const [layer, values] of [observation, levels, chosen].entries()) {
      for (const [index, { neuron, links }] of layers[layer].entries()) {
        const level = Math.min(1, Math.abs(values[index])).toFixed(2);
        for (const part of [neuron, links]) part.style.setProperty("--level", level);
        neuron.classList.toggle("lowers", values[index] < 0);
      }
    }
    for (const [index, label] of actions.entries()) label.classList.toggle("on", index === choice);
  }

  return { element, show };
}
