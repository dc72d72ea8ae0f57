import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type DevEnvironment, isFileLoadingAllowed, normalizePath, type Plugin } from "vite";
import { isInside } from "../../io/node/paths.ts";

/** `#` and `?`, which Vite leaves escaped, and `%` in a Tiled tileset, which it takes for a module's name. */
const AWKWARD = /%23|%3F|%25.*\.tsx$/i;

/** Serves the files that Vite does not find, for a character in their names. */
export function awkwardNames(): Plugin {
  return {
    name: "tickloom:awkward-names",
    apply: "serve",
    configureServer({ middlewares, environments }) {
      const { config } = environments.client;
      middlewares.use(async ({ url = "" }, response, next) => {
        const [path] = url.split("?");
        if (!path.startsWith(config.base) || !AWKWARD.test(path)) return next();
        const bytes = await read(config, path.slice(config.base.length)).catch(() => undefined);
        if (!bytes) return next();
        response.writeHead(200, {
          ...config.server.headers,
          // A browser tells every other kind of picture or sound by its bytes.
          "Content-Type": /\.svg$/i.test(path) ? "image/svg+xml" : "application/octet-stream",
          "Cache-Control": "no-cache",
        });
        response.end(bytes);
      });
    },
  };
}

async function read(
  config: DevEnvironment["config"],
  escaped: string,
): Promise<Uint8Array | undefined> {
  const file = normalizePath(join(config.root, decodeURIComponent(escaped)));
  const isServed = isInside(config.root, file) && isFileLoadingAllowed(config, file);
  return isServed ? readFile(file) : undefined;
}
