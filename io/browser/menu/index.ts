import { CONTROLS, unknownName } from "tickloom";
import { installStyles } from "../styles.ts";
import css from "./menu.css?inline";
import { type MenuStage, Menus } from "./menus.ts";
import { type MenuOptions, Panel } from "./panel.ts";

export type { MenuOptions } from "./panel.ts";

const menusOf = new WeakMap<MenuStage, Menus>();

/**
 * Lets the arrows, a d-pad or a stick move among an element's buttons and fields, and Enter or the
 * gamepad's south button press one. While the element shows, the game hears none of those presses.
 * Gives the element back.
 */
export function menu<Element extends HTMLElement>(
  stage: MenuStage,
  element: Element,
  options: MenuOptions = {},
): Element {
  const unknown = options.toggle?.find((control) => !CONTROLS.has(control));
  if (unknown !== undefined)
    throw new Error(`menu: toggle: ${unknownName("control", unknown, CONTROLS)}`);
  installStyles(css);
  const menus = menusOf.get(stage) ?? new Menus(stage);
  menusOf.set(stage, menus);
  menus.panels.add(new Panel(element, options));
  return element;
}
