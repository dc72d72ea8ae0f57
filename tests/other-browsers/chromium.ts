import { PNG } from "pngjs";
import { launchLeanChromium } from "../support/chromium.ts";
import { type Tab, VIEWPORT } from "./webdriver.ts";

/** The browser that the others are compared with. */
export async function openChromium(): Promise<Tab> {
  const browser = await launchLeanChromium();
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(120_000);
  return {
    goto: (url) => page.goto(url),
    evaluate: (run, argument) => page.evaluate(run, argument),
    keyDown: (key) => page.keyboard.down(key),
    keyUp: (key) => page.keyboard.up(key),
    click: (x, y) => page.mouse.click(x, y),
    screenshot: async () => PNG.sync.read(await page.screenshot()),
    close: () => browser.close(),
  };
}
