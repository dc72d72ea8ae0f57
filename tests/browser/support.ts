import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../support/chromium.ts";

/**
 * Serves the repository and starts Chromium for one test file. Gives a function that opens a path
 * in a fresh profile. A test fails if one of its pages throws or logs an error.
 */
export function useBrowser(headers: Record<string, string> = {}) {
  const cacheDir = mkdtempSync(join(tmpdir(), "tickloom-vite-"));
  const errors: string[] = [];
  let server: ViteDevServer;
  let browser: Browser;

  beforeAll(async () => {
    server = await createServer({
      cacheDir,
      logLevel: "error",
      server: { port: 0, hmr: false, watch: null, headers },
    });
    await server.listen();
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(cacheDir, { recursive: true, force: true });
  });

  return async (path: string, options: BrowserContextOptions & { allowErrors?: RegExp } = {}) => {
    const context = await browser.newContext({ viewport: { width: 960, height: 600 }, ...options });
    const page = await context.newPage();
    const note = (text: string) =>
      options.allowErrors?.test(text) || errors.push(`${page.url()}: ${text}`);
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => note(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && note(message.text()));
    await page.goto(new URL(path, server.resolvedUrls?.local[0]).href);
    return page;
  };
}

/** The page as it is on screen. `at` gives a device pixel's red, green and blue. */
export async function pixelsOf(page: Page) {
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  const at = (x: number, y: number) => {
    const start = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [...data.subarray(start, start + 3)];
  };
  return { width, height, data, at };
}
