import { el } from "tickloom/io/browser";
import { type Catalogue, GROUPS } from "./catalogue.ts";

/** A sidebar in a wide window, and a popover in a narrow one. */
export function createMenu({ demos, broken }: Catalogue, current: string): HTMLElement {
  const link = (name: string, title: string, description: string) =>
    el(
      "a",
      {
        href: `?${new URLSearchParams({ demo: name })}`,
        title: description,
        "aria-current": name === current && "page",
      },
      title,
    );
  const section = (heading: string, links: HTMLElement[]) =>
    links.length > 0 && el("section", {}, el("h2", {}, heading), ...links);

  return el(
    "nav",
    { id: "menu", popover: "auto", ariaLabel: "Demos" },
    ...Object.entries(GROUPS).map(([group, heading]) =>
      section(
        heading,
        demos
          .filter((demo) => demo.group === group)
          .map((demo) => link(demo.name, demo.title, demo.description)),
      ),
    ),
    section(
      "Cannot be read",
      [...broken].map(([name, problem]) => link(name, name, problem)),
    ),
  );
}
