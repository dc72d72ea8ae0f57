import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { createEngine, FileError, messageOf } from "tickloom";
import { Camera } from "tickloom/components/graphics";
import { nodeHost } from "tickloom/io/node";
import { detachTemplates, editedMap, isMap, newerFeatureIn } from "./copies.ts";
import { type Area, CannotDraw, difference, ourPicture, theirPicture } from "./pictures.ts";

const TOLERANCES = {
  /** No pixel may move. Translucent and tinted ones are rounded differently. */
  layers: { reach: 0, levels: 3, share: 0 },
  /** Objects lie between pixels, and are scaled and turned, so their edges are sampled differently. */
  objects: { reach: 1, levels: 16, share: 0.002 },
};

export interface Result {
  map: string;
  verdict: "exact" | "close" | "differs" | "not comparable" | "refused";
  detail: string;
}

interface Options {
  /** Only the maps whose paths hold one of these. */
  names?: string[];
  /** A folder for our picture of each map, theirs, and the pixels that stray. */
  pictures?: string;
}

const sceneOf = (map: string, camera: string) => ({
  plugins: ["tiled"],
  tiled: { map, camera, unknown: "keep" },
  entities: [],
});

/** Every file that the maps name must be inside `folder`. `page` is the renderer's test page. */
export async function* compareMaps(page: Page, folder: string, options: Options = {}) {
  const { names = [], pictures } = options;
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const maps = files.filter((file) => isMap(join(folder, file)));
  const wanted = [...maps, ...files.filter((file) => file.endsWith(".world"))].filter(
    (file) => names.length === 0 || names.some((name) => file.includes(name)),
  );
  const scratch = mkdtempSync(join(tmpdir(), "tickloom-maps-"));
  const served = basename(scratch);
  try {
    for (const pass of Object.keys(TOLERANCES)) {
      for (const side of ["ours", "theirs"]) {
        const copy = join(scratch, pass, side);
        cpSync(folder, copy, { recursive: true });
        for (const map of maps) {
          rmSync(join(copy, map));
          writeFileSync(join(copy, map), editedMap(join(folder, map), pass === "objects"));
          if (pass === "objects" && side === "theirs") detachTemplates(join(copy, map));
        }
      }
    }
    await page.route(`**/${served}/**`, (route) => {
      const path = join(tmpdir(), decodeURIComponent(new URL(route.request().url()).pathname));
      return route.fulfill(existsSync(path) ? { path } : { status: 404 });
    });
    await page.route("**/@tickloom/folder?**", (route) => {
      const path = new URL(route.request().url()).searchParams.get("path") ?? "";
      return route.fulfill({ json: readdirSync(join(tmpdir(), path)) });
    });
    for (const map of wanted) yield { map, ...(await judge(map)) } satisfies Result;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }

  async function judge(map: string): Promise<Omit<Result, "map">> {
    try {
      const { bounds, newer } = await load(resolve(folder, map));
      if (newer) return { verdict: "not comparable", detail: `it loads, and has ${newer}` };
      const layers = await compare(map, "layers", bounds);
      const objects = await compare(map, "objects", bounds);
      const detail = `layers are off by at most ${layers.worst} of 255; with objects, ${(objects.share * 100).toFixed(2)}% of pixels stray`;
      if (!layers.passes || !objects.passes) return { verdict: "differs", detail };
      return { verdict: layers.worst + objects.worst === 0 ? "exact" : "close", detail };
    } catch (thrown) {
      const detail = messageOf(thrown);
      if (thrown instanceof CannotDraw) return { verdict: "not comparable", detail };
      return { verdict: thrown instanceof FileError ? "refused" : "differs", detail };
    }
  }

  async function compare(map: string, pass: keyof typeof TOLERANCES, bounds: Area) {
    const { picture: theirs, area } = theirPicture(join(scratch, pass, "theirs", map), bounds);
    const ours = await ourPicture(page, sceneOf(`${served}/${pass}/ours/${map}`, "none"), area);
    const { marked, ...found } = difference(ours, theirs, TOLERANCES[pass]);
    if (pictures && (pass === "objects" || found.strays > 0)) {
      mkdirSync(pictures, { recursive: true });
      for (const [side, picture] of Object.entries({ ours, theirs, strays: marked })) {
        const name = `${map.replaceAll("/", "-")}.${pass}.${side}.png`;
        writeFileSync(
          join(pictures, name),
          PNG.sync.write(picture, { filterType: 0, deflateLevel: 1 }),
        );
      }
    }
    return { ...found, passes: found.share <= TOLERANCES[pass].share };
  }
}

/** Loads the map as it was saved. */
async function load(file: string) {
  let newer: string | undefined;
  const readFile = async (path: string) => {
    const bytes = await nodeHost.readFile(path);
    if (!/\.(png|jpe?g)$/i.test(path)) newer ??= newerFeatureIn(new TextDecoder().decode(bytes));
    return bytes;
  };
  const { world } = await createEngine(sceneOf(file, "frame"), { host: { ...nodeHost, readFile } });
  const { x, y, width, height } = world.resource(Camera);
  return { bounds: { left: x - width / 2, top: -y - height / 2, width, height }, newer };
}
