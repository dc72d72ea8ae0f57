import { readdirSync } from "node:fs";

/** Every scene under scenes/, by its path from the repository's root. */
export const SCENE_FILES = readdirSync("scenes", { recursive: true, encoding: "utf8" })
  .filter((path) => /\.scene\.(json|ts)$/.test(path))
  .map((path) => `scenes/${path.replaceAll("\\", "/")}`)
  .sort();
