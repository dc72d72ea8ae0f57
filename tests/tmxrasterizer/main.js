// npm run compare-maps -- FOLDER [PART OF A NAME...] draws each Tiled map and world in a folder, and
// compares it with what Tiled's own tmxrasterizer draws. The pictures are left in .build/compared.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "vite";

const [folder, ...names] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder of maps: npm run compare-maps -- FOLDER");

const cacheDir = mkdtempSync(join(tmpdir(), "tickloom-compare-"));
const server = await createServer({
  cacheDir,
  logLevel: "error",
  server: { port: 0, hmr: false, watch: null },
});
let browser;
try {
  const { compareMaps } = await server.ssrLoadModule("/tests/tmxrasterizer/compare.ts");
  const { launchLeanChromium } = await server.ssrLoadModule("/tests/support/chromium.ts");
  await server.listen();
  browser = await launchLeanChromium();
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(`${server.resolvedUrls.local[0]}tests/browser/render.html`);

  const counts = new Map();
  const options = { names, pictures: ".build/compared" };
  for await (const { map, verdict, detail } of compareMaps(page, folder, options)) {
    console.log(`${verdict.padEnd(14)} ${map}: ${detail}`);
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  }
  console.log([...counts].map(([verdict, count]) => `${count} ${verdict}`).join(", ") || "no maps");
  if (counts.size === 0 || counts.has("differs") || counts.has("refused")) process.exitCode = 1;
} finally {
  await browser?.close();
  await server.close();
  rmSync(cacheDir, { recursive: true, force: true });
}
