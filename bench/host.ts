import { posix } from "node:path";
import type { SceneHost } from "tickloom";
import { nodeHost } from "tickloom/io/node";

const modules = import.meta.glob<object>([
  "../scenes/**/*.ts",
  "!**/*.{as,d}.ts",
  "!**/view.ts",
  "!**/view/**",
]);

/** For scenes that name a TypeScript file: it finds those under scenes/ in the bundle. */
export const bundledHost: SceneHost = {
  ...nodeHost,
  importModule: (path) => modules[posix.join("..", path)](),
};
