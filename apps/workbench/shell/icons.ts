/** Filled outlines on a grid of 16 by 16. */
const PATHS = {
  gallery: "M1 1.5h6.2v5.7H1zM8.8 1.5H15v5.7H8.8zM1 8.8h6.2v5.7H1zM8.8 8.8H15v5.7H8.8z",
  tools:
    "M1 3.2h8v1.6H1zM10 1.5h2.4v5H10zM13.4 3.2H15v1.6h-1.6zM1 11.2h1.6v1.6H1zM3.6 9.5H6v5H3.6zM7 11.2h8v1.6H7z",
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h3.5v12H3zM9.5 2H13v12H9.5z",
  rewind: "M8 3v10L0 8zM15 3v10L7 8z",
  back: "M9 3v10L2 8zM11 3h2.5v10H11z",
  forward: "M7 3v10l7-5zM2.5 3H5v10H2.5z",
  restart: "M8 2a6 6 0 1 1-6 6h1.8A4.2 4.2 0 1 0 8 3.8V6L3.5 2.9 8 0z",
  sound:
    "M1 5.5h3L8 2v12l-4-3.5H1zM10 5a3.2 3.2 0 0 1 0 6zM10 1.5a6.6 6.6 0 0 1 0 13V13a5.1 5.1 0 0 0 0-10z",
  muted: "M1 5.5h3L8 2v12l-4-3.5H1zM10.5 5l5 5-1 1-5-5zM14.5 5l1 1-5 5-1-1z",
};
const SVG = "http://www.w3.org/2000/svg";

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon ${name}`);
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
