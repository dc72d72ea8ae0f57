import { Camera } from "tickloom/components/graphics";
import { el, type Stage } from "tickloom/io/browser";
import { numberFor } from "../../look/flourishes.ts";
import { HpChangeShown } from "../../look/parts.ts";
import { box } from "../widgets.ts";
import { isMirrored } from "./standing.ts";

/** The changes of HP that float up from a creature. In the picture, they would be mirrored with it. */
export function createNumbers(stage: Stage): HTMLElement {
  const element = box("numbers");
  element.ariaHidden = "true";
  stage.watch(HpChangeShown, ({ side, change }) => {
    const { width, height } = stage.engine.world.read(Camera);
    const { at, label, colour } = numberFor(isMirrored(stage) ? 1 - side : side, change);
    const unit = `min(100cqw / ${width}, 100cqh / ${height})`;
    const style = `--unit: ${unit}; --x: ${at.x}; --y: ${at.y}; color: ${colour}`;
    element.replaceChildren(el("b", { style }, label));
  });
  // A hidden element's animation would start again when it next shows.
  element.addEventListener("animationend", () => element.replaceChildren());
  return element;
}
