import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { click, eventually, pressAlong, useProject, valuesOf } from "./editor-support.ts";
import { step, tickOf } from "./support.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const PLUGIN = `import { defineComponent, defineEvent, definePlugin, defineSystem, entity, u16 } from "tickloom";
const Hen = defineComponent("Hen", { eggs: u16(), friend: entity() });
const Laid = defineEvent("Laid", {});
const Clucked = defineEvent("Clucked", {});
const lay = defineSystem({
  name: "lay",
  run(world) {
    if (world.tick % 10 !== 0) return;
    world.get(world.only(Hen), Hen).eggs++;
    world.emit(Laid, {});
  },
});
const cluck = defineSystem({ name: "cluck", run: (world) => world.emit(Clucked, {}) });
export default definePlugin({ name: "yard", components: [Hen], events: [Laid, Clucked], update: [lay, cluck] });`;

const { open } = useProject(
  {
    "plugin.ts": PLUGIN,
    "yard.scene.json": JSON.stringify({
      plugins: ["./plugin.ts"],
      resources: { Camera: { width: 40, height: 30 } },
      entities: [
        {
          name: "hen",
          components: { Position: { x: -8 }, Circle: { radius: 3 }, Hen: { friend: MARKUP } },
        },
        { name: MARKUP, components: { Position: { x: 8 }, Circle: { radius: 3 } } },
      ],
    }),
    "million.scene.json": JSON.stringify({
      entities: [
        { count: 999_999, components: { Position: {} } },
        { name: "needle", components: { Position: { x: 7 } } },
      ],
    }),
  },
  "inspector",
);

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

async function selectHen(page: Page) {
  await pressAlong(page, [-8, 0]);
  await page.mouse.up();
  await page.getByRole("heading", { name: "hen #1" }).waitFor();
}

test("an edit rewinds to the old value, replays, and travels in a recording", async () => {
  const page = await open("yard.scene.json");
  const radius = field(page, "Circle.radius");
  await step(page, 5);
  await selectHen(page);
  await radius.fill("wide");
  await radius.press("Enter");
  expect(await page.locator(".wb-row [role=alert]").innerText()).toContain("number");
  await radius.fill("7");
  await radius.press("Enter");
  expect(await valuesOf(page, "hen", "Circle")).toMatchObject({ radius: 7 });

  await click(page, "Step back");
  await eventually(() => radius.inputValue()).toBe("3");
  await click(page, "Step forward");
  await eventually(() => radius.inputValue()).toBe("7");

  const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Save recording")]);
  await click(page, "Restart");
  await eventually(() => radius.inputValue()).toBe("3");
  const drop = (bytes: number[]) =>
    page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "yard.recording"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, bytes);
  await drop([...readFileSync(await saved.path())]);
  await eventually(() => radius.inputValue()).toBe("7");
  expect(await tickOf(page)).toBe(6);
});

test("the timeline marks events, plots a field, says why it changed and plays backward", async () => {
  const page = await open("yard.scene.json");
  await step(page, 27);
  await selectHen(page);
  await click(page, "Plot Hen.eggs");
  await eventually(() => page.locator(".wb-field-lane small").innerText()).toBe("0 to 2");

  await click(page, "Why did Hen.eggs change?");
  await page.getByText("Changed by lay in tick 20").waitFor();
  expect(await tickOf(page)).toBe(20);
  await click(page, "Earlier");
  await page.getByText("Changed by lay in tick 10").waitFor();

  const lanes = () => page.locator(".wb-event-lane span").allInnerTexts();
  expect(await lanes()).toEqual(["Clucked", "Laid"]);
  await field(page, "Filter events").fill("laid");
  await eventually(lanes).toEqual(["Laid"]);
  await click(page, "Next Laid");
  expect(await tickOf(page)).toBe(20);
  await click(page, "Play backward");
  await eventually(() => tickOf(page)).toBe(0);

  await page.getByRole("tab", { name: "Profiler" }).click();
  await page.keyboard.press("p");
  await page.getByRole("rowheader", { name: "cluck" }).waitFor();
  expect(await page.locator(".wb-gauge").getByText("Entities").textContent()).toBe("Entities2");
});

test("a name that looks like markup is text in the list, a link, the heading and a plot", async () => {
  const page = await open("yard.scene.json");
  await selectHen(page);
  await click(page, MARKUP);
  await page.getByRole("heading", { name: `${MARKUP} #2` }).waitFor();
  await click(page, "Plot Position.x");
  await click(page, "Find it in the view");
  expect(await page.evaluate(() => window.game?.renderer.viewer.x)).toBeCloseTo(8);
  await page.getByText(`${MARKUP} · Position.x`).waitFor();
  expect(await page.getByRole("option", { selected: true }).first().innerText()).toContain(MARKUP);
  expect(await page.locator("img[onerror]").count()).toBe(0);
});

test("a million entities are listed, searched and chosen with the keyboard alone", async () => {
  const page = await open("million.scene.json");
  const rows = page.getByRole("listbox").getByRole("option");
  await page.keyboard.press("`");
  expect(await page.getByRole("tab").count()).toBe(0);
  await page.keyboard.press("`");
  await page.getByText("1,000,000 entities").waitFor();
  const isInList = () => page.evaluate(() => document.activeElement?.role === "listbox");
  for (let presses = 0; presses < 8 && !(await isInList()); presses++) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("End");
  await page.getByRole("heading", { name: "needle #1000000" }).waitFor();
  await eventually(() => rows.last().innerText()).toContain("needle");
  expect(await rows.count()).toBeLessThan(40);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("500000");
  await page.getByText("1 of 1,000,000 entities").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("heading", { name: "Entity #500000" }).waitFor();
});
