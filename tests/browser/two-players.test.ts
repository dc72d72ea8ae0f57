import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { tickloom } from "tickloom/vite";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { gamePage } from "../../apps/cli/project/page.ts";
import { kernelWorker } from "../../apps/vite/kernel-worker.ts";
import { demoOfScene } from "../../apps/workbench/catalogue.ts";
import { followGuide } from "../docs/two-players.ts";
import { gameConfig } from "../support/build-game.ts";
import { useChromium } from "../support/chromium-pages.ts";
import { acceptInvitation, hold, openRoom, press, untilStatus } from "./online-support.ts";

const { newPage } = useChromium();
const SCENE = "scenes/game.scene.json";

function configOf(root: string) {
  const page = gamePage(root, { ...demoOfScene(SCENE), view: "game/view.ts" });
  return { ...gameConfig({ root, scene: SCENE }), plugins: [tickloom(), kernelWorker(), page] };
}

test("the guide's game is played on one keyboard, and then in two tabs", async () => {
  const root = followGuide();
  onTestFinished(() => rmSync(root, { recursive: true }));
  await build(configOf(root));
  const server = await preview({ ...configOf(root), preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  const tab = () => newPage({ viewport: { width: 640, height: 480 } });
  const [ann, bob] = [await tab(), await tab()];
  const heights = (page) =>
    page.evaluate(() => {
      const { world } = window.game.engine;
      const [Firefly, Position] = ["Firefly", "Position"].map((name) =>
        world.scene.catalogue.components.get(name),
      );
      return Array.from(world.query(Firefly), (id) => world.read(id, Position).y);
    });
  const above = (start) => expect.toSatisfy((y) => y > start + 20);

  await ann.goto(`${server.resolvedUrls.local[0]}?relay`);
  await ann.getByText("a gamepad button to join").waitFor();
  await hold(ann, "a", 5);
  await hold(ann, "ArrowUp", 15);
  expect(await heights(ann)).toEqual([0, above(-120)]);

  await acceptInvitation(bob, await openRoom(ann));
  await Promise.all([ann, bob].map((page) => untilStatus(page, "playing")));
  // Online, the whole keyboard is the one player's again.
  await hold(ann, "ArrowUp", 15);
  await expect.poll(() => heights(bob)).toEqual([above(0), -120]);
  await bob.reload();
  await untilStatus(bob, "playing");
  await hold(bob, "w", 15);
  await expect.poll(() => heights(ann)).toEqual([above(0), above(-120)]);
  expect(await ann.locator(".tl-join").innerText()).toBe("Controls");

  // The starter's view lets the pointer through its children, but the panel must catch it.
  await press(ann, "Controls");
  const rows = await ann.locator(".tl-bindings button > span").allTextContents();
  expect(rows).toEqual(["Across ←", "Across →", "Up ↓", "Up ↑", "Again"]);
  expect(await ann.evaluate(() => window.game.engine.paused)).toBe(false);
  await press(ann, "Done");
  await ann.locator(".tl-controls").waitFor({ state: "hidden" });
});

test("the starter's own build holds no code for joining", async () => {
  const { output } = await build({ ...configOf(resolve("apps/starter")), build: { write: false } });
  const modules = output.flatMap((file) => file.moduleIds ?? []);
  expect(modules.filter((id) => id.includes("/io/input/"))).not.toEqual([]);
  expect(modules.filter((id) => id.includes("/io/players/"))).toEqual([]);
});
