// Both sides draw a copy of a map, without what is for the editor alone. These edits know nothing of
// our reader, so that its mistakes cannot cancel out.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { onPath } from "../support/chromium.ts";

const OBJECT = /<object\b([^>]*?)(\/>|>[\s\S]*?<\/object>)/g;
const IS_TILE = /\bgid"?[=:]/;

/** What Tiled has learned since the tmxrasterizer in Debian 12, which is 1.8. */
const NEWER = {
  "parts of pictures as tiles":
    /<tile [^>]*\b(x|y|width|height)=|"imagewidth":[^{}]*"x":[^{}"]*,\s*"y":[^{}"]*}\s*(,\s*{\s*"(id|animation)"|],\s*"tilewidth")/,
  "tiles that are scaled to the grid": /tilerendersize"?[=:]\s*"grid"|preserve-aspect-fit/,
  "a tileset that is one embedded picture": /<tileset [^>]*>\s*<image [^>]*>\s*<data/,
  "blend modes": /\bmode"?[=:]\s*"(?!normal)/,
  "oblique maps": /orientation"?[=:]\s*"oblique"/,
  "the opacity of an object": /<object [^>]*\bopacity=/,
};

/** Runs one of Tiled's programs, with no display. */
export function runTiled(program: string, ...values: string[]) {
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
  return spawnSync(onPath(program), values, { env, encoding: "utf8" });
}

/** tmxrasterizer 1.8 draws a grey box for an object with a template. The editor can write it out in full. */
export function detachTemplates(file: string) {
  const text = readFileSync(file, "utf8");
  if (!/\btemplate"?[=:]/.test(text)) return;
  const format = text.startsWith("{") ? "json" : "tmx";
  runTiled("tiled", "--export-map", "--detach-templates", format, file, file);
}

export function newerFeatureIn(text: string) {
  return Object.entries(NEWER).find(([, pattern]) => pattern.test(text))?.[0];
}

export function isMap(file: string) {
  if (/\.json$/i.test(file))
    return /"renderorder"|"type"\s*:\s*"map"/.test(readFileSync(file, "utf8"));
  return /\.tm[xj]$/i.test(file);
}

/**
 * The map with no parallax, which tmxrasterizer ignores, and with its plain shapes hidden, which only
 * it draws. So is text, which no two programs draw alike. Without `objects`, tile objects are too.
 */
export function editedMap(file: string, objects: boolean) {
  const text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  const isShown = (written: string, template?: string) =>
    objects &&
    IS_TILE.test(
      written + (template ? readFileSync(resolve(dirname(file), template), "utf8") : ""),
    );
  if (text.trimStart().startsWith("<")) {
    return text.replace(/ parallax[xy]="[^"]*"/g, "").replace(OBJECT, (whole, attributes, rest) => {
      if (isShown(whole, /template="([^"]*)"/.exec(attributes)?.[1])) return whole;
      return `<object visible="0"${attributes.replace(/ visible="[^"]*"/, "")}${rest}`;
    });
  }
  return JSON.stringify(JSON.parse(text), (key, value) => {
    if (key === "parallaxx" || key === "parallaxy") return undefined;
    if (key !== "objects" || !Array.isArray(value)) return value;
    return value.map((object) =>
      isShown(JSON.stringify(object), object.template) ? object : { ...object, visible: false },
    );
  });
}
