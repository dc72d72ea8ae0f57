import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { build, preview } from "vite";
import { ISOLATION, launchChromium } from "../tests/support/chromium.ts";

/** Builds the page in the folder `root`, and lends `use` its address and a Chromium with software GL. */
export async function inChromium(
  root: string,
  use: (browser: Browser, url: string) => Promise<void>,
): Promise<void> {
  const outDir = mkdtempSync(join(tmpdir(), "tickloom-bench-"));
  const settings = {
    root,
    configFile: "vite.config.ts",
    logLevel: "error",
    build: { outDir, emptyOutDir: true },
    // Isolation gives the page a finer clock.
    preview: { port: 0, headers: ISOLATION },
  } as const;
  await build(settings);
  const server = await preview(settings);
  const browser = await launchChromium();
  try {
    console.log(`  Chromium ${browser.version()}`);
    await use(browser, server.resolvedUrls?.local[0] ?? "");
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}
