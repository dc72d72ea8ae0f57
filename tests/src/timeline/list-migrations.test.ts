import * as T from "tickloom";
import { expect, test } from "vitest";

function hostOf(component, migrations = []) {
  const game = T.definePlugin({ name: "game", components: [component], migrations });
  return { plugins: { game } };
}

test("a migration renames, converts and derives lists, and each keeps its length", async () => {
  const Old = T.defineComponent("Bag", { coins: T.list(T.u8()), tags: T.list(T.text()) });
  const entities = [{ coins: [1], tags: ["a", "b"] }, {}, { coins: [2, 3, 4] }].map((Bag) => ({
    components: { Bag },
  }));
  const old = await T.createEngine({ plugins: ["game"], entities }, { host: hostOf(Old) });
  const Bag = T.defineComponent("Bag", {
    coins: T.list(T.u16()),
    labels: T.list(T.text()),
    large: T.list(T.u8()),
  });
  const migrate = (save) => {
    save.renameField("Bag", "tags", "labels");
    save.deriveField("Bag", "large", ({ coins }) => coins.filter((coin) => coin > 2));
    save.convertField("Bag", "coins", (coin) => coin * 100);
  };
  const host = hostOf(Bag, [{ version: 2, migrate }]);
  const { engine, unplaced } = await T.openGame(T.saveGame(old), { host });
  expect(unplaced).toEqual([]);
  expect([1, 2, 3].map((id) => engine.world.read(id, Bag))).toEqual([
    { coins: [100], labels: ["a", "b"], large: [] },
    { coins: [], labels: [], large: [] },
    { coins: [200, 300, 400], labels: [], large: [3, 4] },
  ]);
});
