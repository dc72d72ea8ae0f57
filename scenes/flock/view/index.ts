import { defineView, el, setText } from "tickloom/io/browser";
import { Bird } from "../cloud.ts";
import file from "../flock.ts?raw";
import "./flock.css";

/** Comments, strings, keywords and numbers, each in the group of its class's name. */
const TOKENS =
  /(?<comment>\/\/.*)|(?<string>".*?")|\b(?<keyword>export|const|for|of|if)\b|\b(?<number>\d[\d.]*)|\w+|\W/g;

export default defineView((stage) => {
  const [birds, tick] = [el("b"), el("b")];
  const source = file.slice(file.indexOf("export const flock"));
  stage.root.append(
    el(
      "div",
      { className: "tl-panel tl-row tl-top-left flock-stats" },
      el("div", { className: "tl-stat" }, "Birds", birds),
      el("div", { className: "tl-stat" }, "Tick", tick),
    ),
    el(
      "details",
      { className: "flock-code", open: stage.root.clientWidth >= 900 },
      el("summary", {}, "What each bird does"),
      el("pre", { tabIndex: 0 }, el("code", {}, ...coloured(source))),
    ),
  );
  stage.onFrame(() => {
    setText(birds, stage.engine.world.query(Bird).length.toLocaleString("en"));
    setText(tick, stage.timings.tick > 0 ? `${stage.timings.tick.toFixed(1)} ms` : "–");
  });
});

function coloured(source: string): (Node | string)[] {
  return Array.from(source.matchAll(TOKENS), ({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? el("span", { className: `flock-${kind}` }, text) : text;
  });
}
