import { Circle } from "tickloom/components/graphics";
import { type Child, defineView, el, menu, onPress, touchControls } from "tickloom/io/browser";
import { Dress } from "../menus.ts";

const COLOURS = { Amber: "#ffc94d", Rose: "#ff5c7a", Mint: "#7be08a", Sky: "#4dc9ff" };

export default defineView((stage) => {
  const worn = () => stage.engine.world.read(stage.engine.world.named("lamp"), Circle);
  const dress = ({ colour = worn().colour, radius = worn().radius }) =>
    stage.engine.send(Dress, { colour, radius });
  const size = el("input", { type: "range", min: "20", max: "100", step: "10", value: "50" });
  size.oninput = () => dress({ radius: size.valueAsNumber });
  const swatches = Object.entries(COLOURS).map(([name, colour]) =>
    button(name, () => dress({ colour })),
  );

  const title = card(
    "Night light",
    button("Play", () => show(undefined), "tl-primary"),
    button("Options", () => show(options)),
    button("Start over", () => stage.restart()),
  );
  const options = card(
    "Options",
    el("div", { style: "display: grid; grid-template-columns: 1fr 1fr; gap: 10px" }, ...swatches),
    el("label", { className: "tl-row" }, "Size", size),
    button("Back", () => show(title)),
  );
  const opener = button("Menu", () => show(title), "tl-top-right");
  const controls = touchControls(stage, { stick: { x: "across", y: "up" }, floating: true });

  function show(wanted: HTMLElement | undefined): void {
    for (const each of [title, options]) each.hidden = each !== wanted;
    opener.hidden = controls.hidden = wanted !== undefined;
  }

  stage.root.append(
    opener,
    menu(stage, title, { onBack: () => show(undefined) }),
    menu(stage, options, { onBack: () => show(title) }),
  );
  onPress(stage, ["Escape", "GamepadSelect"], () => show(title));
  stage.onReset(() => {
    size.valueAsNumber = worn().radius;
  });
  show(title);
});

function card(heading: string, ...children: Child[]): HTMLElement {
  const properties = {
    className: "tl-panel tl-stack tl-centre",
    style: "width: 240px; padding: 20px",
  };
  return el("div", properties, el("h2", { className: "tl-title" }, heading), ...children);
}

function button(label: string, onclick: () => void, look = ""): HTMLElement {
  return el("button", { className: `tl-button ${look}`, onclick }, label);
}
