import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchLeanChromium } from "./chromium.ts";

/** Starts Chromium for one test file. A test fails if one of its pages throws or logs an error. */
export function useChromium() {
  const errors: string[] = [];
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchLeanChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** A blank page in a fresh profile. */
  async function newPage(options: BrowserContextOptions, allowed?: RegExp) {
    const page = await (await browser.newContext(options)).newPage();
    const note = (text: string) => allowed?.test(text) || errors.push(`${page.url()}: ${text}`);
    // On the context, so that a second tab is as patient.
    page.context().setDefaultTimeout(90_000);
    page.on("pageerror", (error) => note(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && note(message.text()));
    return page;
  }

  return { newPage, errors };
}
