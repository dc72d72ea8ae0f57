// Who may import what. Biome matches the text of an import, and so needs a rule for each pair of
// games; these rules know the place that an import leads to.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { globSync } from "tinyglobby";
import { type ESTree, parseSync, Visitor } from "vite";
import { isGame, LAYERS, type Place, placeOf } from "./layout.ts";

interface Import {
  readonly specifier: string;
  /** The importer, from the repository's root. */
  readonly file: string;
  readonly from: Place;
  /** Undefined for what is in no layer, such as another package. */
  readonly to: Place | undefined;
  readonly root: string;
}

/** Each rule's message, and the imports that break it. */
const RULES: Record<string, (it: Import) => boolean | undefined> = {
  [`Imports point one way: ${LAYERS.join(" → ")}.`]: ({ from, to }) =>
    to && LAYERS.indexOf(to.layer) < LAYERS.indexOf(from.layer),

  "Inside src/, import by path.": ({ from, specifier }) =>
    from.layer === "src" && packageOf(specifier) === "tickloom",

  'Outside src/, import the engine from "tickloom".': ({ from, to, specifier }) =>
    from.layer !== "src" && to?.layer === "src" && specifier !== "tickloom",

  "Games never import each other.": ({ from, to, root }) =>
    to && to.folder !== from.folder && isGame(from, root) && isGame(to, root),

  "Only io/render imports three.js, and a view for objects of its own.": ({
    from,
    file,
    specifier,
  }) =>
    packageOf(specifier) === "three" &&
    !(from.layer === "io" && from.folder === "render") &&
    !isView(file),

  "This code also runs in a browser.": ({ from, specifier }) =>
    (specifier.startsWith("node:") || isBuiltin(specifier)) && !["apps", "io"].includes(from.layer),
};

/** A line for each import under `root` that breaks a rule. */
export function importProblems(root: string): string[] {
  const files = globSync(`{${LAYERS},bench}/**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}`, {
    cwd: root,
    // Among scenes, a .tsx file is a Tiled tileset.
    ignore: ["scenes/**/*.tsx", "**/node_modules/**", "**/dist/**"],
  });
  return files.sort().flatMap((file) =>
    importsIn(join(root, file)).flatMap(({ specifier, line }) => {
      const target = placeOf(pathOf(specifier, file));
      const to = LAYERS.includes(target.layer) ? target : undefined;
      return Object.entries(RULES)
        .filter(([, isBroken]) => isBroken({ specifier, file, from: placeOf(file), to, root }))
        .map(([message]) => `${file}:${line}: "${specifier}": ${message}`);
    }),
  );
}

/** Every module that a file names, for values or for types. */
export function importsIn(file: string): { specifier: string; line: number }[] {
  const text = readFileSync(file, "utf8");
  const found: { specifier: string; line: number }[] = [];
  function note(source: ESTree.Node | null | undefined): void {
    if (source?.type !== "Literal" && source?.type !== "TemplateLiteral") return;
    const specifier = source.type === "Literal" ? `${source.value}` : source.quasis[0].value.raw;
    found.push({ specifier, line: text.slice(0, source.start).split("\n").length });
  }
  new Visitor({
    ImportDeclaration: ({ source }) => note(source),
    ImportExpression: ({ source }) => note(source),
    ExportAllDeclaration: ({ source }) => note(source),
    ExportNamedDeclaration: ({ source }) => note(source),
    TSImportType: ({ source }) => note(source),
    CallExpression({ callee, arguments: [source] }) {
      if (callee.type === "Identifier" && callee.name === "require") note(source);
    },
  }).visit(parseSync(file, text).program);
  return found;
}

/** Where an import leads, from the repository's root. Empty for another package. */
export function pathOf(specifier: string, importer: string): string {
  if (specifier.startsWith(".")) return posix.join(importer, "..", specifier);
  if (specifier.startsWith("/")) return specifier.slice(1);
  if (specifier === "tickloom") return "src/index.ts";
  if (specifier === "tickloom/batch") return "apps/batch/index.ts";
  if (specifier === "tickloom/vite") return "apps/vite/index.ts";
  return packageOf(specifier) === "tickloom" ? specifier.slice("tickloom/".length) : "";
}

/** Only a page loads a view, so what it imports reaches no headless run. */
function isView(file: string): boolean {
  const [layer, , third] = file.split("/");
  return layer === "scenes" && (third === "view" || third === "view.ts");
}

function packageOf(specifier: string): string {
  return specifier.split("/")[0];
}
