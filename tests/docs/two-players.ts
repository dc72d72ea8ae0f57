import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const GUIDE = readFileSync("docs/two-players.md", "utf8").replaceAll("\r", "");

/** Makes a copy of the starter, and does to it what the guide says. A block is for the file last named. */
export function followGuide(): string {
  mkdirSync(".build", { recursive: true });
  const game = mkdtempSync(resolve(".build/two-players-"));
  cpSync("apps/starter", game, { recursive: true });
  let file = "";
  const parts = GUIDE.matchAll(/^```(\w+)\n(.*?)^```|`(\w+\/[\w.]+)`/gms);
  for (const [, language, code, path] of parts) {
    if (path) file = join(game, path);
    else if (language === "json") writeFileSync(file, code);
    else if (language === "diff") writeFileSync(file, patched(readFileSync(file, "utf8"), code));
  }
  return game;
}

function patched(text: string, diff: string): string {
  const without = (sign: string) =>
    diff
      .split("\n")
      .filter((line) => line[0] !== sign)
      .map((line) => line.slice(1))
      .join("\n");
  const pieces = text.replaceAll("\r", "").split(without("+"));
  if (pieces.length !== 2)
    throw new Error(`The starter has ${pieces.length - 1} places for:\n${diff}`);
  return pieces.join(without("-"));
}
