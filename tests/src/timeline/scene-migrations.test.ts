import * as T from "tickloom";
import { expect, test } from "vitest";
import * as z from "zod/mini";

const Inks = T.defineTable("Inks", z.string());
const Pen = T.defineComponent("Pen", { ink: T.row(Inks), width: T.u8() });

function hostOf(...steps: ((save: T.SaveEditor) => void)[]) {
  const migrations = steps.map((migrate, index) => ({ version: index + 2, migrate }));
  const game = T.definePlugin({ name: "game", components: [Pen], tables: [Inks], migrations });
  return { plugins: { game } };
}

async function migrated(scene: object, ...steps: ((save: T.SaveEditor) => void)[]) {
  const old = await T.createEngine(
    { plugins: ["game"], entities: [], ...scene },
    { host: hostOf() },
  );
  const { engine, unplaced } = await T.openGame(T.saveGame(old), { host: hostOf(...steps) });
  expect(unplaced).toEqual([]);
  return engine;
}

test.each([
  ["no such table", {}, { blue: "new", red: "new" }],
  ["one of the rows", { Inks: { red: "old" } }, { red: "old", blue: "new" }],
])("addRows adds what a save with %s lacks", async (_, tables, rows) => {
  const { world } = await migrated({ tables }, (save) =>
    save.addRows("Inks", { blue: "new", red: "new" }),
  );
  const inks = world.table(Inks);
  expect(Object.fromEntries(inks.names.map((name) => [name, inks.get(name)]))).toEqual(rows);
});

test("an entity keeps its row when others are added before it", async () => {
  const scene = {
    tables: { Inks: { red: "" } },
    entities: [{ components: { Pen: { ink: "red" } } }],
  };
  const { world } = await migrated(scene, (save) => save.addRows("Inks", { blue: "" }));
  expect(world.read(1, Pen).ink).toBe("red");
});

test("convertPrefab replaces a prefab, and later calls edit the new one", async () => {
  const engine = await migrated({ prefabs: { quill: {} } }, (save) => {
    save.convertPrefab("quill", () => ({ components: { Pen: { nib: 3 } } }));
    save.convertPrefab("brush", () => expect.unreachable());
    save.renameField("Pen", "nib", "width");
  });
  engine.edit((world) => world.spawn("quill"));
  expect(engine.world.read(engine.world.only(Pen), Pen).width).toBe(3);
});
