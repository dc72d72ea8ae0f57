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

/** Headless, with software GL, so that pictures are the same with or without a GPU. */
export function launchChromium() {
  return chromium.launch({
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
