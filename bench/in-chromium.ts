import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { build, preview } from "vite";
import { ISOLATION, launchChromium } from "../tests/support/chromium.ts";

/** Builds the page in the folder `root`, and lends `use` its address and a Chromium with software GL. */
export function inChromium(
  root: string,
  use: (browser: Browser, url: string) => Promise<void>,
): Promise<void> {
  return whileServing(root, ".", async (url) => {
    const browser = await launchChromium();
    try {
      console.log(`  Chromium ${browser.version()}`);
      await use(browser, url);
    } finally {
      await browser.close();
    }
  });
}

/** Builds the page in the folder `root` of a checkout, and lends `use` its address. */
export async function whileServing(
  root: string,
  checkout: string,
  use: (url: string) => Promise<void>,
): Promise<void> {
  const outDir = mkdtempSync(join(tmpdir(), "tickloom-bench-"));
  const settings = {
    root: join(checkout, root),
    configFile: join(checkout, "vite.config.ts"),
    logLevel: "error",
    build: { outDir, emptyOutDir: true },
    // Isolation gives the page a finer clock.
    preview: { port: 0, headers: ISOLATION },
  } as const;
  await build(settings);
  const server = await preview(settings);
  try {
    await use(server.resolvedUrls?.local[0] ?? "");
  } finally {
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}
