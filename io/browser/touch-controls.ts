import { el } from "./element.ts";
import type { Stage } from "./stage.ts";
import { createStick, type StickAxes } from "./stick.ts";
import { installStyles } from "./styles.ts";
import css from "./touch-controls.css?inline";

/** The stick and the buttons that `touchControls` shows. */
export interface TouchControlsOptions {
  /** At the bottom left. */
  readonly stick?: StickAxes;
  /** At the bottom right: each label, and the action or control that it holds. */
  readonly buttons?: Readonly<Record<string, string>>;
  /** Lays them over the picture even on an upright screen, where it would make room for them. */
  readonly floating?: boolean;
  /** At the top and upside down, for a second player across the table. */
  readonly opposite?: boolean;
}

/**
 * Adds a stick and buttons to a view, and gives their element. They appear on a phone or a tablet,
 * and elsewhere at the first touch.
 */
export function touchControls(
  stage: Pick<Stage, "root" | "signal">,
  { stick, buttons = {}, floating = false, opposite = false }: TouchControlsOptions,
): HTMLElement {
  installStyles(css);
  const element = el(
    "div",
    { className: "tl-touch" },
    stick && createStick(stage, stick),
    ...Object.entries(buttons).map(([label, control]) =>
      el("button", { "data-control": control }, label),
    ),
  );
  const show = () => element.classList.add("tl-shown");
  if (matchMedia("(pointer: coarse)").matches) show();
  window.addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && show(), {
    signal: stage.signal,
  });
  element.classList.toggle("tl-floating", floating);
  element.classList.toggle("tl-opposite", opposite);
  stage.root.append(element);
  return element;
}
