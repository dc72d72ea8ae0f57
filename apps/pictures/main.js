// npm run pictures [name...] takes the gallery's pictures: of the demos named, of those that have
// none if none is named, or with --all of every one. Each goes beside its demo file.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "vite";

/** CSS pixels: the game's own size, and its picture's. */
const GAME = { width: 960, height: 540 };
const PICTURE_WIDTH = 480;
const DEFAULT_POSE = [120];

async function takePicture(page, address, demo) {
  await page.goto(`${address}?demo=${demo.name}&paused`);
  await page.addStyleTag({ content: "body > :is(header, footer) { display: none !important }" });
  await page.waitForFunction(() => window.game || document.querySelector("[role=alert]"));
  const [problem] = await page.getByRole("alert").allInnerTexts();
  if (problem) throw new Error(problem);
  for (const step of demo.pose ?? DEFAULT_POSE) await act(page, step);
  await page.evaluate(async () => {
    await window.game.renderer.whenReady();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  const session = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, ...GAME, scale: PICTURE_WIDTH / GAME.width };
  const shot = await session.send("Page.captureScreenshot", { format: "webp", quality: 80, clip });
  writeFileSync(demo.picture, Buffer.from(shot.data, "base64"));
  console.log(demo.picture);
}

function act(page, step) {
  if (typeof step === "number")
    return page.evaluate((ticks) => window.game.engine.advance(ticks), step);
  if (step === "no view") return page.evaluate(() => window.game.root.remove());
  if (step.startsWith("+")) return page.keyboard.down(step.slice(1));
  if (step.startsWith("-")) return page.keyboard.up(step.slice(1));
  return page.keyboard.press(step);
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const cacheDir = mkdtempSync(join(tmpdir(), "tickloom-pictures-"));
const server = await createServer({
  cacheDir,
  logLevel: "error",
  server: { port: 0, hmr: false, watch: null },
});
let browser;
try {
  const { readCatalogue } = await server.ssrLoadModule("/apps/workbench/catalogue.ts");
  const { launchChromium } = await server.ssrLoadModule("/tests/support/chromium.ts");
  const files = readdirSync("scenes", { recursive: true })
    .filter((path) => path.endsWith(".demo.json"))
    .map((path) => `scenes/${path.replaceAll("\\", "/")}`);
  const { demos, broken } = readCatalogue(
    Object.fromEntries(files.map((path) => [path, readFileSync(path, "utf8")])),
  );
  const names = process.argv.slice(2);
  const unknown = names.find((name) => name !== "--all" && !demos.some((d) => d.name === name));
  if (unknown) throw new Error(broken.get(unknown) ?? `There is no demo "${unknown}".`);
  const isWanted = ({ name, picture }) =>
    names.length === 0 ? !existsSync(picture) : names.includes("--all") || names.includes(name);

  await server.listen();
  browser = await launchChromium();
  for (const demo of demos.filter(isWanted)) {
    const page = await browser.newPage({ viewport: GAME });
    page.setDefaultTimeout(90_000);
    await takePicture(page, server.resolvedUrls.local[0], demo).catch((error) =>
      fail(`${demo.name}: ${error.message}`),
    );
    await page.close();
  }
} catch (error) {
  fail(error.message);
} finally {
  await browser?.close();
  await server.close();
  rmSync(cacheDir, { recursive: true, force: true });
}
