import { overrides } from "../../../biome.json" with { type: "json" };
import {
  dependencies,
  devDependencies,
  engines,
  peerDependencies,
  version,
} from "../../../package.json" with { type: "json" };

const TEMPLATE = "../../starter/";
const template = import.meta.glob<string>("../../starter/**", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const TARBALL = `vendor/tickloom-${version}.tgz`;
export const SCENE = "scenes/game.scene.json";
export const SCHEMA = "scene.schema.json";

/**
 * The text of a new game, by path. Most is apps/starter as it stands. The rest is made here, since
 * git, npm and Biome would obey such files inside this repository.
 */
export function starterFiles(name: string): Record<string, string> {
  const copied = Object.entries(template).map(([path, text]) => [
    // The demo file's name keeps a game's storage apart from that of others on the same site.
    path.slice(TEMPLATE.length).replace("game.demo.json", `${name}.demo.json`),
    text,
  ]);
  return {
    ...Object.fromEntries(copied),
    ".gitignore": "node_modules/\ndist/\n",
    "package.json": json(manifest(name)),
    "tsconfig.json": json(TYPESCRIPT),
    "biome.json": json(BIOME),
  };
}

const manifest = (name: string) => ({
  name,
  private: true,
  type: "module",
  engines,
  scripts: {
    start: "tickloom dev",
    build: "tickloom build",
    test: "vitest run",
    lint: "biome lint --error-on-warnings && tsc",
    schema: `tickloom schema ${SCENE} --output ${SCHEMA}`,
  },
  dependencies: { three: peerDependencies.three, tickloom: `file:${TARBALL}` },
  devDependencies: {
    "@biomejs/biome": devDependencies["@biomejs/biome"],
    typescript: devDependencies.typescript,
    vite: dependencies.vite,
    vitest: devDependencies.vitest,
  },
});

const TYPESCRIPT = {
  compilerOptions: {
    target: "ES2022",
    lib: ["ES2023", "DOM", "DOM.Iterable"],
    module: "preserve",
    types: ["vite/client"],
    strict: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  // A .tsx file is a Tiled tileset, which is XML. One that code imports is checked all the same.
  exclude: ["node_modules", "dist", "**/*.as.ts", "**/*.tsx"],
};

const BIOME = {
  $schema: "./node_modules/@biomejs/biome/configuration_schema.json",
  files: { includes: ["**/*.ts", "!**/*.as.ts", "!dist"] },
  formatter: { indentStyle: "space", lineWidth: 100 },
  overrides: [
    {
      includes: ["**", "!**/view.ts", "!**/view/**", "!tests/**", "!*.config.ts"],
      plugins: ["./node_modules/tickloom/lint/determinism.grit"],
      // The rules that Tickloom's own simulation code is held to.
      linter: overrides.find((override) => "plugins" in override)?.linter,
    },
  ],
};

function json(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
