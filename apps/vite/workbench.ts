import { posix } from "node:path";
import type { Plugin } from "vite";
import { hotReload } from "./hot-reload.ts";
import { mapFolders } from "./map-folders.ts";
import { builtOnline, servedOnline } from "./online.ts";
import { projectFiles } from "./project-files.ts";
import { EVERY_SCENE, findSources } from "./sources.ts";

export interface WorkbenchOptions {
  /** The folder that holds the scenes and demo files, from Vite's root. The default is the root. */
  readonly folder?: string;
  /** The module that exports `startWorkbench`. */
  readonly entry: string;
  /** False if the project's own index.html loads `/@tickloom/workbench`, as a build needs. */
  readonly servesPage?: boolean;
}

const SCRIPT = "/@tickloom/workbench";
const NO_SOURCES = ["node_modules", "dist", "tests"];

/** What the tools import. Listed, since they load late and finding these then would reload the page. */
const LIBRARIES = [
  ...["preact", "preact/hooks", "preact/jsx-runtime", "preact/jsx-dev-runtime", "uplot"],
  ...["autocomplete", "commands", "language", "lint", "search", "state", "view"].map(
    (part) => `@codemirror/${part}`,
  ),
  "@lezer/highlight",
];

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="dark" />
    <title>Tickloom</title>
    <link rel="icon" href="data:," />
    <script type="module" src="${SCRIPT}"></script>
  </head>
  <body></body>
</html>`;

/** Serves the workbench at the site's root, with the project's demo files or else its scenes. */
export function workbench(options: WorkbenchOptions): Plugin[] {
  return [page(options), projectFiles(), mapFolders(), hotReload()];
}

function page(options: WorkbenchOptions): Plugin {
  const { folder = "", entry, servesPage = true } = options;
  const only = { id: RegExp(`^${SCRIPT}$`) };
  return {
    name: "tickloom:workbench",
    config: () => ({ optimizeDeps: { include: LIBRARIES.map((name) => `tickloom > ${name}`) } }),
    resolveId: { filter: only, handler: (id) => id },
    load: {
      filter: only,
      async handler() {
        if (this.environment.mode !== "build")
          return scriptFor(folder, entry, false, servedOnline());
        const config = this.environment.getTopLevelConfig();
        const scenes = await findSources(config, posix.join(folder, EVERY_SCENE));
        return scriptFor(folder, entry, true, await builtOnline(config, scenes));
      },
    },
    configureServer(server) {
      if (!servesPage) return;
      server.middlewares.use((request, response, next) => {
        const { url = "/" } = request;
        if (url.split("?")[0] !== server.config.base) return next();
        server.transformIndexHtml(url, PAGE).then((page) => {
          response.setHeader("Content-Type", "text/html");
          response.end(page);
        }, next);
      });
    },
  };
}

function scriptFor(folder: string, entry: string, isBuild: boolean, online: string): string {
  const base = posix.join("/", folder, "/");
  const glob = (pattern: string, options = {}, ...skipped: string[]) => {
    const patterns = [`${base}**/${pattern}`, ...NO_SOURCES.map((name) => `!${base}${name}/**`)];
    for (const name of skipped) patterns.push(`!**/${name}`);
    return `import.meta.glob(${JSON.stringify(patterns)}, ${JSON.stringify(options)})`;
  };
  const eager = (query: string) => ({ query, import: "default", eager: true });
  // The development server has every file at its own path; a build moves them.
  const files = isBuild ? glob("*", eager("?url&no-inline"), "*.{ts,css,md}") : "{}";
  return `
import { createBrowserHost } from "tickloom/io/browser";
import { startWorkbench } from ${JSON.stringify(entry)};
startWorkbench({
  host: createBrowserHost({ modules: ${glob("*.ts", {}, "*.{as,d,test,config}.ts")}, files: ${files} }),
  demoFiles: ${glob("*.demo.json", eager("?raw"))},
  sceneFiles: Object.keys(${glob("*.scene.{json,ts}")}),
  mapFiles: Object.keys(${glob("*.{tmx,tmj,world,tiled-project,ldtk}")}),
  pictureFiles: Object.keys(${glob("*.demo.webp")}),
  online: ${online},
  hot: import.meta.hot,
});`;
}
