import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The full path of the first of these programs that is on PATH. */
export function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`None of ${names.join(", ")} is on PATH. Install one.`);
  return found;
}

/** The headers that make a page cross-origin isolated. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const FULL_BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

/** Headless, with software GL, so that pictures are the same with or without a GPU. */
export function launchChromium() {
  return chromium.launch({ executablePath: onPath(...FULL_BROWSERS), args: FLAGS });
}

/**
 * The same, at less cost. The full browser spends over a second on each new profile's address bar,
 * and software GL is a slow way to composite a page.
 */
export function launchLeanChromium() {
  return chromium.launch({
    executablePath: onPath("chromium-headless-shell", ...FULL_BROWSERS),
    args: [...FLAGS, "--disable-gpu-compositing"],
  });
}
