import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { FIXTURE, frames, mounted, SMALL } from "./demos-fixture/open.ts";
import { useBrowser } from "./support.ts";

const open = useBrowser("source");
const alerts = async (page: Page) => (await page.getByRole("alert").allInnerTexts()).join("\n");
const statusOf = (page: Page) => page.evaluate(() => window.game.engine.status);

/** Unpauses the game, presses a key, and gives the outcome or the error's message. */
async function endWith(page: Page, key: string) {
  await page.evaluate(() => {
    window.game.engine.paused = false;
    window.ending = window.game.outcome.catch((error) => error.message);
  });
  await page.keyboard.press(key);
  return page.evaluate(() => window.ending);
}

test("a game that has stopped gives its outcome, and can be rewound and played on", async () => {
  const { page, step } = await mounted(open(FIXTURE, SMALL));
  await page.keyboard.press("Space");
  await step(5);
  expect(await endWith(page, "q")).toEqual({ jumps: 1 });

  await page.evaluate(() => {
    window.game.engine.timeScale = -1;
  });
  await page.waitForFunction(() => window.game.engine.tick === 0);
  await page.evaluate(() => {
    window.game.timeline.branch();
    window.game.engine.timeScale = 1;
  });
  await page.waitForFunction(() => window.game.engine.tick > 5);
  expect(await endWith(page, "q")).toEqual({ jumps: 0 });
});

test("a tick that throws is shown as text, until a rewind", async () => {
  const { page, step } = await mounted(open(FIXTURE, { ...SMALL, allowErrors: /lever broke/ }));
  await step(5);
  expect(await endWith(page, "x")).toContain("The lever broke");
  expect(await alerts(page)).toMatch(/count.*<b>The lever broke<\/b>/s);

  await page.evaluate(() => window.game.timeline.seek(2));
  expect([await alerts(page), await statusOf(page)]).toEqual(["", "running"]);
  expect(await endWith(page, "q")).toEqual({ jumps: 0 });
});

test("a restart keeps the view, the held keys and the promise of the outcome", async () => {
  const { page, step } = await mounted(open(FIXTURE, SMALL));
  await page.keyboard.down("d");
  await step(3);
  const restarted = await page.evaluate(async () => {
    const { game } = window;
    const { outcome, engine } = game;
    let resets = 0;
    game.onReset(() => resets++);
    game.restart();
    await new Promise(requestAnimationFrame);
    const sameOutcome = game.outcome === outcome;
    return { resets, sameOutcome, old: engine.status, tick: game.engine.tick };
  });
  expect(restarted).toEqual({ resets: 1, sameOutcome: true, old: "stopped", tick: 0 });
  expect(await step()).toMatchObject({ move: 1 });
  expect(await endWith(page, "q")).toEqual({ jumps: 0 });
});

test("open plays a scene in code, the last call wins, and a bad scene spares the game", async () => {
  const { page } = await mounted(open(FIXTURE, { ...SMALL, allowErrors: /absent/ }));
  const opened = await page.evaluate(() =>
    Promise.all([game.open(game.scene.with({ name: "Variant" })), game.open("./code.scene.ts")]),
  );
  expect(opened).toEqual([false, true]);
  expect(await page.evaluate(() => game.open("./absent.scene.json"))).toBe(false);
  expect(await alerts(page)).toContain("absent.scene.json: cannot be read: no such file");
  expect(await page.evaluate(() => [game.scene.name, game.engine.status])).toEqual([
    "In code",
    "running",
  ]);
});

test("a view that throws is reported once, and the game plays on", async () => {
  const { page } = await mounted(open(FIXTURE, { ...SMALL, allowErrors: /No such label/ }));
  await page.evaluate(() => {
    window.game.onFrame(() => {
      throw new Error("No such label");
    });
  });
  await frames(page);
  expect(await alerts(page)).toContain("No such label");
  expect(await endWith(page, "q")).toEqual({ jumps: 0 });
});

test("unmounting leaves no element, frame or key listener behind", async () => {
  const page = await open(FIXTURE, SMALL);
  const session = await page.context().newCDPSession(page);
  async function listeners() {
    const { result } = await session.send("Runtime.evaluate", { expression: "window" });
    return (await session.send("DOMDebugger.getEventListeners", result)).listeners.length;
  }
  const before = await listeners();
  const after = await page.evaluate(async () => {
    const counts = { cleanups: 0, frames: 0 };
    const io = { onFrameEnd: () => counts.frames++ };
    await window.mount(undefined, { io, view: () => () => counts.cleanups++ });
    game.unmount();
    game.unmount();
    await new Promise(requestAnimationFrame);
    return { ...counts, outcome: await game.outcome, left: document.querySelector("#game > *") };
  });
  expect(after).toEqual({ cleanups: 1, frames: 0, outcome: null, left: null });
  expect(await listeners()).toBe(before);
});

test("an invalid scene, a missing image and a missing WebGL are each explained", async () => {
  const page = await open(FIXTURE, { ...SMALL, allowErrors: /Positon|lost.png|WebGL|404/ });
  const mount = (scene?: object) =>
    page.evaluate(
      (scene) =>
        window.mount(scene).then(
          () => "mounted",
          () => "refused",
        ),
      scene,
    );

  expect(await mount({ entities: [{ components: { Positon: {} } }] })).toBe("refused");
  expect(await alerts(page)).toContain('Did you mean "Position"?');

  let deliver = () => {};
  const delivered = new Promise<void>((resolve) => {
    deliver = resolve;
  });
  await page.route("**/lost.png", (route) => delivered.then(() => route.fulfill({ status: 404 })));
  const tables = { Images: { lost: { file: "lost.png" } } };
  expect(await mount({ tables, entities: [] })).toBe("mounted");
  expect(await page.getByRole("status").innerText()).toBe("Loading images: 0 of 1");
  deliver();
  await page.evaluate(() => game.renderer.whenReady());
  expect(await alerts(page)).toMatch(/^A file is missing\s+Cannot load the image "lost.png"/);

  await page.evaluate(() => {
    game.unmount();
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  expect(await mount()).toBe("refused");
  expect(await alerts(page)).toContain("This game draws with WebGL 2.");
});

test("a Tiled tileset reaches a scene as it is, though Vite takes .tsx for code", async () => {
  const page = await open(FIXTURE, SMALL);
  const text = await page.evaluate(async () =>
    new TextDecoder().decode(await host.readFile("tiles.tsx")),
  );
  expect(text).toMatch(/^<tileset name="tiles"/);
});

test("the manual's view shows the world, and its buttons play and restart", async () => {
  const page = await open(FIXTURE, SMALL);
  await page.evaluate(
    `import("/tests/browser/demos-fixture/view.ts").then((it) => mount(undefined, { view: it.default }))`,
  );
  const jumps = () => page.locator(".tl-stat b").innerText();
  await page.getByRole("button", { name: "Jump" }).click();
  await page.evaluate(() => window.step());
  await expect.poll(jumps).toBe("1");
  await page.getByRole("button", { name: "Restart" }).click();
  await expect.poll(jumps).toBe("0");
});
