import { expect, test } from "vitest";
import { blank, layer, objects, tileset, tmx } from "../systems/tiled/support.ts";
import { click, eventually, useProject, valuesOf } from "./editor-support.ts";

const room = (...classes: string[]) =>
  tmx(
    tileset() +
      layer([[1, 2]]) +
      objects(...classes.map((name) => `<object name="a ${name}" type="${name}"/>`)),
  );
const reach = { name: "reach", type: "int", value: 3 };
const project = useProject({
  "maps/room_0_0.tmx": room("coin", "hero", "coin"),
  "maps/room_1_0.tmx": room("bat"),
  "maps/all.world": JSON.stringify({
    patterns: [{ regexp: String.raw`room_(\d)_(\d)`, multiplierX: 64 }],
  }),
  "game.tiled-project": JSON.stringify({ propertyTypes: [{ name: "hero", members: [reach] }] }),
  "main.scene.json": JSON.stringify({ include: ["./things.json"], entities: [] }),
  "things.json": JSON.stringify({ prefabs: { hero: {} } }),
});

test("a world opens with no scene, lists its classes that have no prefab, and follows its files", async () => {
  project.write("maps/tiles.png", blank(32, 32));
  const page = await project.open("maps/all.world");
  const note = page.getByRole("region", { name: "Map" });
  const listed = () => note.getByRole("button", { name: "×" }).allInnerTexts();
  await eventually(listed).toEqual(["bat × 1", "coin × 2"]);
  expect(await note.innerText()).toContain("2 classes have no prefab");
  // The project gives it a property, and so a row.
  expect(await valuesOf(page, "a hero", "TiledObject")).toMatchObject({ data: "room_0_0/1" });

  await click(page, "bat × 1");
  const selected = () =>
    page.evaluate(() => bench?.selection.id === game.engine.world.named("a bat"));
  expect(await selected()).toBe(true);

  project.write("maps/room_1_0.tmx", room("owl"));
  await eventually(listed).toEqual(["coin × 2", "owl × 1"]);

  await click(page, "Gallery");
  await page.getByRole("link", { name: "room_1_0.tmx" }).click();
  await eventually(listed).toEqual(["owl × 1"]);
  expect(await page.locator("[role=alert]").count()).toBe(0);
});

test("the server lists only maps, and only inside the project", async () => {
  const page = await project.open("main.scene.json");
  const list = (path: string) =>
    page.request.get(new URL(`/@tickloom/folder?path=${path}`, page.url()).href);
  expect(await (await list("maps")).json()).toEqual(["room_0_0.tmx", "room_1_0.tmx"]);
  expect((await list("..")).status()).toBe(404);
});
