import { existsSync } from "node:fs";
import { join } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { literal } from "../../vite/project-module.ts";
import type { Demo } from "../../workbench/catalogue.ts";
import logo from "../../workbench/shell/logo.svg?raw";

const STYLE = "html, body { height: 100%; margin: 0; overflow: hidden; background: #0b0d17; }";

/** Supplies an `index.html` that the game fills. It has no inline script or style. */
export function gamePage(root: string, demo: Demo): Plugin {
  const inRoot = (path: string) => normalizePath(join(root, path));
  const [page, script, style] = ["index.html", "tickloom-page.js", "tickloom-page.css"].map(inRoot);
  const view = demo.view ? `import view from ${literal(inRoot(demo.view))};` : "let view;";
  const code = `
    import ${literal(style)};
    import { mountGame } from "tickloom/io/browser";
    ${view}
    mountGame(document.body, ${literal(demo.scene)}, { name: ${literal(demo.name)}, view })
      // The page shows why a game could not start.
      .then((game) => (window.game = game), () => {});`;
  const modules = new Map([
    [page, html(demo)],
    [script, code],
    [style, STYLE],
  ]);
  return {
    name: "tickloom:game-page",
    enforce: "pre",
    config: () => ({ build: { rolldownOptions: { input: page } } }),
    resolveId: (id) => (id === "/tickloom-page.js" ? script : modules.has(id) ? id : undefined),
    load: (id) => modules.get(id),
    generateBundle() {
      const { publicDir } = this.environment.config;
      if (publicDir && existsSync(join(publicDir, "icon.svg"))) return;
      this.emitFile({ type: "asset", fileName: "icon.svg", source: logo });
    },
    // After Vite's own pass, which would look for the icon among the sources.
    transformIndexHtml: () => [
      { tag: "link", attrs: { rel: "icon", href: "./icon.svg" }, injectTo: "head" },
    ],
  };
}

function html({ title, description }: Demo): string {
  return `<!doctype html>
<html>
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="dark" />
    <meta name="description" content="${asText(description)}" />
    <title>${asText(title)}</title>
    <script type="module" src="/tickloom-page.js"></script>
  </head>
  <body>
    <noscript>This game needs JavaScript.</noscript>
  </body>
</html>
`;
}

/** `%` too, since Vite fills in `%NAME%`. */
function asText(text: string): string {
  return text.replace(/[&<>"%]/g, (character) => `&#${character.charCodeAt(0)};`);
}
