import { expect, test } from "vitest";
import { click, eventually, pressAlong, useProject, valuesOf } from "./editor-support.ts";
import { step } from "./support.ts";

const { open } = useProject(
  {
    "plugin.ts": `import { defineComponent, definePlugin, list, u8 } from "tickloom";
const Bag = defineComponent("Bag", { items: list(u8(1)) });
export default definePlugin({ name: "bags", components: [Bag] });`,
    "bags.scene.json": JSON.stringify({
      plugins: ["./plugin.ts"],
      resources: { Camera: { width: 40, height: 30 } },
      entities: [
        {
          name: "ann",
          components: { Position: {}, Circle: { radius: 3 }, Bag: { items: [4, 5] } },
        },
      ],
    }),
  },
  "inspector",
);

test("the inspector adds, changes and removes the elements of a list", async () => {
  const page = await open("bags.scene.json");
  const items = async () => (await valuesOf(page, "ann", "Bag")).items;
  await step(page, 2);
  await pressAlong(page, [0, 0]);
  await page.mouse.up();
  await page.getByText("2 elements").click();
  await click(page, "Add to Bag.items");
  await eventually(items).toEqual([4, 5, 1]);
  const last = page.getByLabel("Bag.items[2]", { exact: true });
  await last.fill("9");
  await last.press("Enter");
  await click(page, "Remove Bag.items[0]");
  await page.getByText("2 elements").waitFor();
  expect(await items()).toEqual([5, 9]);
});
