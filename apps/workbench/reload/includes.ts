import { parse } from "jsonc-parser";

/** The paths that a scene's file includes, as written. A broken file gives what can be made out. */
export function includesIn(file: string, text: string): string[] {
  if (!file.endsWith(".json")) {
    // A scene in code is not run for this, so each JSON file that it names counts.
    return Array.from(text.matchAll(/(["'`])([^"'`\n]+\.json)\1/g), (match) => match[2]);
  }
  try {
    const { include } = parse(text.replace(/^\ufeff/, ""));
    return include.filter((path: unknown) => typeof path === "string");
  } catch {
    return [];
  }
}
