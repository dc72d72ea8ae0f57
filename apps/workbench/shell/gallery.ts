import { el } from "tickloom/io/browser";
import type { Project } from "../bench.ts";
import { type Catalogue, type Demo, fromRoot, GROUPS } from "../catalogue.ts";
import { createHints } from "./hints.ts";
import logo from "./logo.svg?inline";

/** A card for every demo, by group, and for every map. */
export function createGallery(
  { host, pictureFiles = [] }: Project,
  { demos, maps, broken }: Catalogue,
  current: string | undefined,
): HTMLElement {
  const pictures = new Set(pictureFiles.map(fromRoot));

  function card({ name, title, description, controls = {}, picture = "" }: Entry): HTMLElement {
    const src = pictures.has(picture) ? host.assetUrl(picture) : undefined;
    const href = `?${new URLSearchParams({ demo: name })}`;
    return el(
      "a",
      { className: "wb-card", href, "aria-current": name === current && "page" },
      el("img", { loading: "lazy", src: src ?? logo, alt: "", className: src ? "" : "wb-blank" }),
      el("h3", {}, title),
      el("p", {}, description),
      createHints(controls),
    );
  }
  const section = (heading: string, entries: readonly Entry[]) =>
    entries.length > 0 && el("section", {}, el("h2", {}, heading), ...entries.map(card));

  return el(
    "nav",
    { className: "wb-gallery", ariaLabel: "Gallery" },
    ...Object.entries(GROUPS).map(([group, heading]) =>
      section(
        heading,
        demos.filter((demo) => demo.group === group),
      ),
    ),
    section("Maps", maps),
    section(
      "Cannot be read",
      [...broken].map(([name, problem]) => ({ name, title: name, description: problem })),
    ),
  );
}

type Entry = Pick<Demo, "name" | "title" | "description"> & Partial<Demo>;
