import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../support/chromium.ts";
import { staticHost } from "./static-host.ts";

/** A test fails if one of its pages throws, logs an error, misses a file or breaks the policy. */
export function usePages() {
  const errors: string[] = [];
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  async function open(url: string, viewport = { width: 450, height: 340 }) {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    return page;
  }

  async function openBuilt(dist: string) {
    const host = await staticHost(dist);
    onTestFinished(host.close);
    return { page: await open(host.url), served: host.served };
  }

  return { open, openBuilt, gameIn: (page: Page) => gameIn(page, errors) };
}

async function gameIn(page: Page, errors: readonly string[]) {
  const hasSettled = async () => errors.length > 0 || page.evaluate(() => Boolean(window.game));
  await expect.poll(hasSettled, { timeout: 90_000 }).toBe(true);
  expect(errors).toEqual([]);
  await page.evaluate(() => window.game.renderer.whenReady());
}
