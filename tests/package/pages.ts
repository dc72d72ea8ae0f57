import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { useChromium } from "../support/chromium-pages.ts";
import { staticHost } from "./static-host.ts";

/** A test fails if one of its pages throws, logs an error, misses a file or breaks the policy. */
export function usePages() {
  const { newPage, errors } = useChromium();

  async function open(url: string, viewport = { width: 450, height: 340 }, allowed?: RegExp) {
    const page = await newPage({ viewport }, allowed);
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
