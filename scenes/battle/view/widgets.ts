import { Moves, Species, type Stat, Types } from "tickloom/components/battle";
import { Frames, Images } from "tickloom/components/graphics";
import { type Child, el, type Stage } from "tickloom/io/browser";
import { lookOf } from "../look/parts.ts";
import "./widgets.css";

const SVG = "http://www.w3.org/2000/svg";

export const SHORT_STATS: Record<keyof typeof Stat, string> = {
  attack: "Attack",
  defence: "Defence",
  specialAttack: "Sp. atk",
  specialDefence: "Sp. def",
  speed: "Speed",
  accuracy: "Aim",
  evasion: "Evasion",
};

export function newSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

type ButtonProperties = Parameters<typeof el<"button">>[1];

export function button(
  label: string,
  onclick: () => void,
  properties: ButtonProperties = {},
): HTMLButtonElement {
  return el("button", { className: "tl-button", onclick, "data-key": label, ...properties }, label);
}

export const PRIMARY = { className: "tl-button tl-primary" };

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return el("div", { className }, ...children);
}

/** The frame that the engine draws for this species. */
export function portrait(stage: Stage, species: string | null): SVGElement {
  const { world } = stage.engine;
  const { image, x, y, width, height } = world.table(Frames).get(lookOf(world, species).frame);
  const sheet = document.createElementNS(SVG, "image");
  sheet.setAttribute("href", stage.assetUrl(world.table(Images).get(image).file));
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  picture.setAttribute("class", "portrait");
  picture.ariaHidden = "true";
  picture.append(sheet);
  return picture;
}

/** Sets `--type`, for a `style`. */
export function tinted(stage: Stage, type: string | null): string {
  return type === null ? "" : `--type: ${stage.engine.world.table(Types).get(type).colour}`;
}

/** By its first type. A kept team may hold a species that the content lacks. */
export function tintedAs(stage: Stage, species: string): string {
  const all = stage.engine.world.table(Species);
  return tinted(stage, all.has(species) ? all.get(species).types[0] : null);
}

export function typeChips(stage: Stage, types: readonly (string | null)[]): HTMLElement {
  const chip = (type: string | null) =>
    el("span", { className: "chip", style: tinted(stage, type) }, type ?? "No type");
  return el("span", { className: "chips" }, ...types.map(chip));
}

/** Such as "special 90 · 95%", or "spec 90 · 95%" with four `letters`. */
export function figuresOf(stage: Stage, move: string, letters = Infinity): string {
  const { category, power, accuracy } = stage.engine.world.table(Moves).get(move);
  const strength = power > 0 ? `${category.slice(0, letters)} ${power}` : category;
  return accuracy === null || accuracy === 100 ? strength : `${strength} · ${accuracy}%`;
}

/** Small print, in two lengths. The style sheet picks the one that the screen has room for. */
export function shortened(long: string, short: string): HTMLElement {
  return el("small", { "data-short": short }, el("span", {}, long));
}

/** A bar that is `share` full. */
export function meter(share: number): HTMLElement {
  return el("span", { className: "meter", style: `--share: ${share}` });
}

/** Replaces the children. A menu gives the focus to the new control that has the same `data-key`. */
export function redraw(parent: HTMLElement, ...children: Child[]): void {
  parent.replaceChildren(...box("", ...children).childNodes);
}

/** Gives a function for every frame, which calls `draw` only if its values have changed. */
export function whenChanged<Values>(draw: (values: Values) => void): (values: Values) => void {
  let drawn: string | undefined;
  return (values) => {
    const wanted = JSON.stringify(values);
    if (wanted === drawn) return;
    drawn = wanted;
    draw(values);
  };
}
