import { readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "vite";
import { isInside } from "../../io/node/paths.ts";

/** As the browser's host asks for it. */
export const FOLDER_URL = "@tickloom/folder";
const MAP_FILE = /^[^.].*\.(tm[xj]|json|xml)$/i;

/** A page cannot list a folder, which a Tiled world's patterns need. This names the maps in one. */
export function mapFolders(): Plugin {
  return {
    name: "tickloom:map-folders",
    apply: "serve",
    configureServer({ middlewares, config }) {
      middlewares.use(config.base + FOLDER_URL, async ({ url = "" }, response) => {
        const path = new URLSearchParams(url.split("?")[1]).get("path") ?? "";
        const names = await mapsIn(config.root, path).catch(() => undefined);
        response.statusCode = names ? 200 : 404;
        response.setHeader("Content-Type", "application/json");
        response.setHeader("Cache-Control", "no-store");
        response.end(JSON.stringify(names ?? []));
      });
    },
  };
}

async function mapsIn(root: string, path: string): Promise<string[] | undefined> {
  const folder = await realpath(join(root, path));
  if (!isInside(await realpath(root), folder)) return undefined;
  return (await readdir(folder)).filter((name) => MAP_FILE.test(name));
}
