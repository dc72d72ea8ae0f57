import type { Page } from "playwright-core";
import type { Values } from "tickloom";
import { expect, test } from "vitest";
import { pixelsOf, step, tickOf, untilDrawn, useBrowser } from "./support.ts";

type Football = typeof import("tickloom/components/football");
type ComponentName = "Fixture" | "Human" | "Match" | "PitchPosition" | "Player" | "Statistics";

const browse = useBrowser();
const soon = <Value>(look: () => Promise<Value>) => expect.poll(look);

async function open(demo: string) {
  const page = await browse(`/?demo=${demo}`, { viewport: { width: 720, height: 560 } });
  await untilDrawn(page);
  return page;
}

/** A component's values on each entity that has it. */
function readAll<Name extends ComponentName>(page: Page, name: Name) {
  return page.evaluate((name) => {
    const world = window.game?.engine.world;
    const component = world?.scene.catalogue.components.get(name);
    if (!world || !component) throw new Error(`There is no ${name}.`);
    const entries = Array.from(world.query(component), (id) => [id, world.read(id, component)]);
    return Object.fromEntries(entries);
  }, name) as Promise<Record<string, Values<Football[Name]["fields"]>>>;
}

async function first<Name extends ComponentName>(page: Page, name: Name) {
  return Object.values(await readAll(page, name))[0];
}

const textOf = (page: Page, selector: string) => page.locator(`.football ${selector}`).innerText();
const click = (page: Page, name: string) =>
  page.locator(".football").getByRole("button", { name }).click();

/** Steps to just after the next goal, before its replay, and gives the goal's tick. */
function playToGoal(page: Page) {
  return page.evaluate(() => {
    const { engine } = window.game;
    let goalTick = 0;
    for (const name of ["GoalWest", "GoalEast"]) {
      engine.watch(engine.world.scene.catalogue.events.get(name), () => {
        goalTick ||= engine.tick;
      });
    }
    while (!goalTick && engine.step(40));
    return goalTick;
  });
}

const stepTo = async (page: Page, tick: number) => step(page, tick - (await tickOf(page)));

test("the match view draws the teams, follows the match, and starts, pauses and resets", async () => {
  const page = await open("football&paused");
  await soon(() => textOf(page, ".scoreboard")).toMatch(/WEST\s+0 – 0\s+EAST\s+0:00/);
  const places = await readAll(page, "PitchPosition");
  const outfield = Object.entries(await readAll(page, "Player")).filter(
    ([, it]) => !it.isGoalkeeper,
  );
  const spots = await page.evaluate(
    (points) => points.map(({ x, y }) => window.game?.renderer.toScreen(x, y + 5) ?? { x, y }),
    outfield.map(([id]) => places[id]),
  );
  const { at } = await pixelsOf(page);
  const shirts = spots
    .map(({ x, y }) => at(x, y))
    .map(([red, green, blue]) =>
      red > green + 40 ? "west" : blue > green + 30 ? "east" : "grass",
    );
  expect(shirts).toEqual(outfield.map(([, { side }]) => side));

  await step(page, 250);
  const { passes } = await first(page, "Statistics");
  expect(passes[0] + passes[1]).toBeGreaterThan(0);
  await soon(() => textOf(page, ".clock")).toBe("0:05");
  expect(await page.locator('[data-figure="Passes"] b').allInnerTexts()).toEqual(
    Array.from(passes, String),
  );

  await page.keyboard.press("KeyO");
  const overlay = page.locator(".football .overlay");
  await overlay.waitFor();
  const isInked = (canvas: HTMLCanvasElement) =>
    canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  expect(await overlay.evaluate(isInked)).toBe(true);
  await click(page, "Decisions");
  await overlay.waitFor({ state: "hidden" });

  await click(page, "Reset");
  await soon(() => textOf(page, ".clock")).toBe("0:00");
  await click(page, "Start");
  await soon(() => tickOf(page)).toBeGreaterThan(0);
  await click(page, "Pause");
  expect(await page.evaluate(() => window.game?.engine.paused)).toBe(true);
});

test("a goal is replayed from the timeline, play goes on from where it was, and full time offers another match", async () => {
  const page = await open("football&paused");
  const goalTick = await playToGoal(page);
  const { goals } = await first(page, "Match");
  await soon(() => textOf(page, ".caption")).toMatch(goals[0] ? /^Goal! · West/ : /^Goal! · East/);
  await stepTo(page, goalTick + 50);
  await soon(() => textOf(page, ".caption")).toMatch(/^Replay/);
  expect(await tickOf(page)).toBe(goalTick - 175);
  await soon(() => textOf(page, ".score")).toBe("0 – 0");

  await page.keyboard.press("KeyP");
  await soon(() => tickOf(page)).toBeGreaterThan(goalTick + 50);
  await page.keyboard.press("KeyP");
  expect(await page.locator(".football .banner").isHidden()).toBe(true);
  expect((await first(page, "Match")).goals).toEqual(goals);

  const secondGoal = await playToGoal(page);
  await stepTo(page, secondGoal + 50);
  await soon(() => tickOf(page)).toBeLessThan(secondGoal);
  await page.keyboard.press("Enter");
  await soon(() => tickOf(page)).toBe(secondGoal + 50);

  const thirdGoal = await playToGoal(page);
  await stepTo(page, thirdGoal + 50);
  await soon(() => tickOf(page)).toBe(thirdGoal - 175);
  await page.keyboard.press("Period");
  await page.locator(".football .banner").waitFor({ state: "hidden" });
  expect(await tickOf(page)).toBe(thirdGoal - 174);

  await click(page, "Replays");
  await step(page, 15_000);
  await soon(() => textOf(page, ".clock")).toBe("Full time");
  const [low, high] = [...(await first(page, "Match")).goals].sort((a, b) => a - b);
  await page.getByRole("heading", { name: `${high} – ${low}` }).waitFor();
  await click(page, "Play again");
  await soon(() => page.evaluate(() => window.game?.scene.seed)).toBe(2);
});

test("real keys kick off, run, pass and shoot", async () => {
  const page = await open("football-play");
  await page.getByText("You steer the player in the yellow ring").waitFor();
  await page.evaluate(() => {
    // Time stands still, so that the test can step it.
    if (window.game) window.game.engine.timeScale = 0;
  });
  await page.keyboard.press("Enter");
  await page.getByText("You steer the player in the yellow ring").waitFor({ state: "hidden" });

  const steered = async () => (await first(page, "Human")).player;
  async function chaseUntilOnTheBall() {
    do {
      // With the ball on its way to him, the same key would be a first-time shot.
      const isDefending = (await first(page, "Match")).possession === "east";
      await page.keyboard[isDefending ? "down" : "up"]("KeyK");
      await step(page, 10);
    } while (
      (await first(page, "Match")).carrier !== (await steered()) &&
      (await tickOf(page)) < 3000
    );
    await page.keyboard.up("KeyK");
  }
  await step(page, 1);
  if ((await first(page, "Match")).possession === "east") await chaseUntilOnTheBall();
  const me = await steered();
  expect((await first(page, "Match")).carrier).toBe(me);

  const from = (await readAll(page, "PitchPosition"))[me];
  await page.keyboard.down("ArrowUp");
  await step(page, 15);
  expect((await readAll(page, "PitchPosition"))[me].y).toBeGreaterThan(from.y + 5);
  await page.keyboard.press("KeyJ");
  await page.keyboard.up("ArrowUp");
  await step(page, 2);
  expect((await first(page, "Statistics")).passes[0]).toBe(1);
  expect(await steered()).not.toBe(me);

  await chaseUntilOnTheBall();
  await step(page, 1);
  await page.keyboard.press("KeyK");
  await step(page, 2);
  await soon(() => page.locator('[data-figure="Shots"] b').first().innerText()).toBe("1");
});

test("the league has a table, and zooms from the whole grid to one pitch and back", async () => {
  const page = await open("football-league&paused");
  await soon(() => textOf(page, ".scoreboard")).toContain("WEST GOALS");
  await click(page, "Table");
  await page.locator(".standings tbody tr").first().waitFor();
  const drawn = await page.locator(".standings td:nth-child(3)").allInnerTexts();
  expect([drawn.length, drawn.reduce((sum, text) => sum + Number(text), 0)]).toEqual([8, 2000]);
  await click(page, "Table");

  const [id, { west, east }] = Object.entries(await readAll(page, "Fixture"))[610];
  const centre = await page.evaluate((id) => {
    const world = window.game?.engine.world;
    const Position = world?.scene.catalogue.components.get("Position");
    const { x, y } = (Position && world?.read(id, Position)) ?? {};
    return window.game?.renderer.toScreen(Number(x), Number(y));
  }, Number(id));
  await page.mouse.click(Number(centre?.x), Number(centre?.y));
  await soon(() => page.locator(".football .team").allTextContents()).toEqual([west, east]);
  await click(page, "Whole grid");
  await soon(() => page.evaluate(() => window.game?.renderer.viewer.zoom)).toBe(1);
  expect(await textOf(page, ".scoreboard")).toContain("WEST GOALS");
});
