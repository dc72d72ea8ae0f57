import { LdtkData } from "tickloom/components/ldtk";
import { defineView, el, setText, touchControls } from "tickloom/io/browser";
import { Fox } from "../ldtk.ts";

export default defineView((stage) => {
  const title = el("span");
  const gems = el("b");
  const words = el("div", { className: "tl-panel tl-top", role: "status" });
  words.style.marginTop = "3.5em";
  const ending = el(
    "div",
    { className: "tl-panel tl-stack tl-centre" },
    el("div", { className: "tl-title" }, "The crown is yours"),
    el(
      "button",
      { className: "tl-button tl-primary", onclick: () => stage.restart() },
      "Play again",
    ),
  );
  stage.root.append(
    el("div", { className: "tl-panel tl-row tl-top-left" }, title, gems),
    words,
    ending,
  );
  touchControls(stage, { stick: { x: "across", y: "up" } });

  stage.onFrame(() => {
    const { world } = stage.engine;
    const fox = world.read(world.only(Fox), Fox);
    setText(title, String(world.table(LdtkData).get("garden").properties.title));
    setText(gems, `◆ ${fox.gems}`);
    setText(words, fox.reads);
    words.hidden = fox.reads === "";
    ending.hidden = !fox.isCrowned;
  });
});
