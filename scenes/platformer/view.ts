import { defineView, el } from "tickloom/io/browser";

const button = (label: string, name: string, control: string) =>
  el("button", { className: "tl-button", "aria-label": name, "data-control": control }, label);

/** Buttons for a touch screen. All else is drawn by the scene. */
export default defineView(({ root }) => {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const run = [button("◀", "Left", "ArrowLeft"), button("▶", "Right", "ArrowRight")];
  root.append(
    el("div", { className: "tl-row tl-bottom-left" }, ...run),
    el("div", { className: "tl-bottom-right" }, button("▲", "Jump", "jump")),
  );
});
