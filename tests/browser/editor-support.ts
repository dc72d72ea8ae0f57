import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { createServer, defaultClientConditions, type ViteDevServer } from "vite";
import { afterAll, beforeAll, expect } from "vitest";
import { tickloom } from "../../apps/vite/index.ts";
import { workbench } from "../../apps/vite/workbench.ts";
import { useChromium } from "../support/chromium-pages.ts";
import { frames } from "./demos-fixture/open.ts";

const REPOSITORY = resolve(import.meta.dirname, "../..");

/** Serves the workbench for a temporary project, in which Tickloom is a linked package. */
export function useProject(files: Record<string, string>, panels = "scene") {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "tickloom-editor-")));
  const root = join(folder, "game");
  const { newPage } = useChromium();
  let server: ViteDevServer;

  function write(path: string, text: string | Uint8Array): void {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), text);
  }

  beforeAll(async () => {
    for (const [path, text] of Object.entries(files)) write(path, text);
    fs.mkdirSync(join(root, "node_modules"));
    fs.symlinkSync(REPOSITORY, join(root, "node_modules/tickloom"));
    fs.symlinkSync(join(REPOSITORY, "node_modules/zod"), join(root, "node_modules/zod"));
    await serve(0);
  });

  async function serve(port: number): Promise<void> {
    server = await createServer({
      root,
      configFile: false,
      logLevel: "silent",
      plugins: [tickloom(), workbench({ entry: join(REPOSITORY, "apps/workbench/index.ts") })],
      resolve: { conditions: ["tickloom-source", ...defaultClientConditions] },
      server: {
        host: "localhost",
        port,
        fs: { allow: [root, REPOSITORY] },
        watch: { ignored: [`${REPOSITORY}/**`] },
      },
    });
    await server.listen();
  }

  afterAll(async () => {
    await server?.close();
    fs.rmSync(folder, { recursive: true, force: true });
  });

  /** As after Ctrl+C and the same command again. */
  async function restartServer(whileDown: () => Promise<unknown>): Promise<void> {
    const port = Number(new URL(server.resolvedUrls?.local[0] ?? "").port);
    await server.close();
    await whileDown();
    await serve(port);
  }

  /** Opens a demo, paused, with `panels` in front. A page must log no error but `allowed` ones. */
  async function open(demo: string, allowed?: RegExp, prepare?: (page: Page) => Promise<unknown>) {
    const page = await newPage({ viewport: { width: 1200, height: 640 } }, allowed);
    await prepare?.(page);
    await page.goto(`${server.resolvedUrls?.local[0]}?demo=${demo}&paused&tools=${panels}`);
    await page.getByRole("tab", { name: "Scene" }).waitFor();
    // Not `untilDrawn`: a scene that cannot start has no `window.game`.
    await page.evaluate(() => window.bench.game.renderer.whenReady());
    await frames(page, 1);
    return page;
  }

  const read = (path: string) => fs.readFileSync(join(root, path), "utf8");
  return { open, write, read, root, restartServer };
}

/** Polls until a value from the page is as expected. */
export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { interval: 40 });
}

/** A component of the entity with this name, in the running game. */
export function valuesOf(page: Page, name: string, component: string) {
  return page.evaluate(
    ([name, component]) => {
      const world = window.bench?.game.engine.world;
      const definition = world?.scene.catalogue.components.get(component);
      return definition && world?.named(name)
        ? world.read(world.named(name), definition)
        : undefined;
    },
    [name, component],
  );
}

/** Presses at the first point of the world, and moves through the rest. The button stays down. */
export async function pressAlong(page: Page, ...points: number[][]) {
  const onScreen = await page.evaluate(
    (points) => points.map(([x, y]) => window.game?.renderer.toScreen(x, y) ?? { x, y }),
    points,
  );
  for (const [index, { x, y }] of onScreen.entries()) {
    await page.mouse.move(x, y, { steps: index === 0 ? 1 : 3 });
    if (index === 0) await page.mouse.down();
  }
}

export const click = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
