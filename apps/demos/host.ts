import { createBrowserHost } from "tickloom/io/browser";

// The development server has every file at its own path; a build moves them.
const files = import.meta.env.PROD ? (await import("./built-files.ts")).files : {};

export const host = createBrowserHost({
  modules: import.meta.glob(["/scenes/**/*.ts", "!**/*.as.ts"]),
  files,
});
