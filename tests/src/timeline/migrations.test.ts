import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { pack, unpack } from "../../../src/timeline/files/container.ts";

const hostOf = (parts: object, ...steps: ((save: T.SaveEditor) => void)[]) => {
  const migrations = steps.map((migrate, index) => ({ version: index + 2, migrate }));
  return { plugins: { game: T.definePlugin({ name: "game", ...parts, migrations }) } };
};
const start = (host, scene = {}) =>
  T.createEngine({ plugins: ["game"], entities: [{ count: 3 }], ...scene }, { host });
const choice = (...names: string[]) => T.oneOf(T.defineEnum(names));

/** A game that keeps one record with these fields, in one kind of state. */
function keeper(kind: string, name: string, fields: T.Fields) {
  const define = {
    components: T.defineComponent,
    resources: T.defineResource,
    lists: T.defineList,
    events: T.defineEvent,
  }[kind];
  const It = define(name, fields);
  const put = (world, values) => {
    if (kind === "components") world.add(1, It, values);
    else if (kind === "resources") Object.assign(world.resource(It), values);
    else if (kind === "lists") world.list(It).push(values);
    else world.after(1, It, values);
  };
  const get = (engine) => {
    const { world } = engine;
    if (kind === "components") return world.read(1, It);
    if (kind === "resources") return world.read(It);
    if (kind === "lists") {
      const columns = Object.entries(world.list(It).columns);
      return Object.fromEntries(
        columns.map(([key, column]) => [key, column.get?.(0) ?? column[0]]),
      );
    }
    const heard: object[] = [];
    engine.watch(It, (values) => heard.push(values));
    engine.step();
    return heard[0];
  };
  return { parts: { [kind]: [It] }, put, get };
}

async function saveOf({ parts, put }, values: object) {
  const engine = await start(hostOf(parts));
  engine.edit((world) => put(world, values));
  return T.saveGame(engine);
}

async function opened({ parts, get }, save: Uint8Array, ...steps) {
  const { engine, unplaced } = await T.openGame(save, { host: hostOf(parts, ...steps) });
  return [get(engine), unplaced];
}

/** As the first release wrote it, with no word on how lists and events were defined. */
function asReleased(save: Uint8Array) {
  const { content, binary } = unpack("save", "", save, z.any());
  return pack("save", { ...content, listFields: undefined, eventFields: undefined }, [binary]);
}

describe.each(["components", "resources", "lists", "events"])("in %s", (kind) => {
  const first = keeper(kind, "Old", {
    gold: T.u16(),
    health: T.u8(),
    foe: T.entity(),
    junk: T.u8(),
  });
  const values = { gold: 300, health: 50, foe: 2, junk: 1 };

  test.each([
    ["today's", (save) => save],
    ["a released", asReleased],
  ])("%s save goes through each step in turn", async (_, written) => {
    const today = keeper(kind, "New", {
      coins: T.u32(),
      health: T.f32(),
      foe: T.entity(),
      ally: T.entity(),
    });
    const steps = [
      (save) => {
        save.renameField("Old", "gold", "coins");
        save.removeField("Old", "junk");
        save.rename("Old", "New");
      },
      (save) => {
        save.convertField("New", "health", (percent) => percent / 100);
        save.deriveField("New", "ally", ({ foe }) => foe + 1);
      },
    ];
    expect(await opened(today, written(await saveOf(first, values)), ...steps)).toEqual([
      { coins: 300, health: 0.5, foe: 2, ally: 3 },
      [],
    ]);
  });

  test("a step that touches nothing leaves the state as it was", async () => {
    const save = await saveOf(first, values);
    const hash = async (...steps) =>
      T.hashWorld((await T.openGame(save, { host: hostOf(first.parts, ...steps) })).engine.world);
    expect(await hash((edited) => edited.rename("Absent", "Other"))).toBe(await hash());
  });

  test("a result that does not fit is named", async () => {
    const it = keeper(kind, "It", { v: T.u8(7) });
    const step = (save) => save.convertField("It", "v", (v) => v * 100);
    expect(await opened(it, await saveOf(it, { v: 3 }), step)).toEqual([
      { v: 7 },
      ["the value 300 of It.v"],
    ]);
  });

  // A list holds only numbers and entities.
  if (kind === "lists") return;

  test("values change their names, kinds and shapes", async () => {
    const was = keeper(kind, "It", {
      pets: T.array(choice("cat", "newt"), 2),
      on: T.bool(),
      tag: T.text(),
      tint: T.colour(),
    });
    const is = keeper(kind, "It", {
      pets: T.array(choice("eft", "cat"), 2),
      on: choice("no", "yes"),
      tag: T.array(T.text(), 2),
      tint: T.text(),
    });
    const save = await saveOf(was, {
      pets: ["newt", "cat"],
      on: true,
      tag: "a b",
      tint: "#ff0000",
    });
    const step = (edited) => {
      edited.renameValue("It", "pets", "newt", "eft");
      edited.convertField("It", "on", (on) => (on ? "yes" : "no"));
      edited.deriveField("It", "tag", ({ tag }) => tag.split(" "));
      edited.convertField("It", "tint", (tint) => tint.slice(1));
    };
    expect(await opened(is, save, step)).toEqual([
      { pets: ["eft", "cat"], on: "yes", tag: ["a", "b"], tint: "ff0000" },
      [],
    ]);
  });
});

test("timers of one tick keep their order", async () => {
  const [A, B, C] = ["A", "B", "C"].map((name) => T.defineEvent(name));
  const engine = await start(hostOf({ events: [A, B] }));
  engine.edit((world) => [A, B, A].map((event) => world.after(1, event)));
  const host = hostOf({ events: [C, B] }, (save) => save.rename("A", "C"));
  const { engine: later } = await T.openGame(T.saveGame(engine), { host });
  const heard: string[] = [];
  for (const event of [B, C]) later.watch(event, () => heard.push(event.name));
  later.step();
  expect(heard).toEqual(["C", "B", "C"]);
});

test("storage and state parts are renamed and converted", async () => {
  const partOf = (name) =>
    T.defineStatePart({
      name,
      create: () => ({ cells: [] }),
      save: (state) => state,
      restore: Object.assign,
    });
  const [Fog, Mist] = [partOf("Fog"), partOf("Mist")];
  const engine = await start(hostOf({ stateParts: [Fog] }));
  engine.edit((world) => {
    world.part(Fog).cells.push(1, 2);
    world.storage.set(T.defineKey("best", z.number()), 5);
  });
  const host = hostOf({ stateParts: [Mist] }, (save) => {
    save.rename("Fog", "Mist");
    save.convertPart("Mist", ({ cells }) => ({ cells: cells.map((cell) => cell * 2) }));
    save.renameKey("best", "scores");
    save.convertKey("scores", (best) => [best]);
  });
  const { engine: later, unplaced } = await T.openGame(T.saveGame(engine), { host });
  const scores = later.storage.get(T.defineKey("scores", z.array(z.number())));
  expect([later.world.part(Mist).cells, scores, unplaced]).toEqual([[2, 4], [5], []]);
});

test("a state part that saves a column for each field takes the calls about fields", async () => {
  const partOf = (fields: T.Fields) =>
    T.defineStatePart({
      name: "Debts",
      fields,
      create: () => ({ fields: {} }),
      save: (state) => state,
      restore: Object.assign,
      read(stored, file) {
        const columnOf = (key) =>
          Array.from(stored.fields[key], (value) => file.convert(key, value));
        return {
          fields: Object.fromEntries(Object.keys(fields).map((key) => [key, columnOf(key)])),
        };
      },
    });
  const [Was, Is] = [
    partOf({ gold: T.u8() }),
    partOf({ coins: T.u8(), size: choice("low", "high") }),
  ];
  const engine = await start(hostOf({ stateParts: [Was] }));
  engine.edit((world) => Object.assign(world.part(Was).fields, { gold: new Float64Array([1, 3]) }));
  const host = hostOf({ stateParts: [Is] }, (save) => {
    save.convertField("Debts", "gold", (gold: number) => gold * 100);
    save.renameField("Debts", "gold", "coins");
    save.deriveField("Debts", "size", ({ coins }) => (coins > 100 ? "high" : "low"));
  });
  const { engine: later, unplaced } = await T.openGame(T.saveGame(engine), { host });
  expect(later.world.part(Is).fields).toEqual({ coins: [100, 0], size: ["low", "high"] });
  expect(unplaced).toEqual(["the value 300 of Debts.coins"]);
});

test("the prefabs and tables in a save are migrated with its state", async () => {
  const was = {
    components: [T.defineComponent("Foe", { armour: T.u8() })],
    tables: [T.defineTable("Guns", z.object({ hit: z.number() }))],
  };
  const engine = await start(hostOf(was), {
    tables: { Guns: { bow: { hit: 2 } } },
    prefabs: {
      imp: { components: { Foe: { armour: { between: [10, 12] } } } },
      gang: { extends: "imp", children: { boss: { components: { Foe: { armour: 70 } } } } },
    },
  });
  const Enemy = T.defineComponent("Enemy", { harm: T.u8() });
  const Weapons = T.defineTable("Weapons", z.object({ damage: z.number() }));
  const host = hostOf({ components: [Enemy], tables: [Weapons] }, (save) => {
    save.rename("Foe", "Enemy");
    save.renameField("Enemy", "armour", "harm");
    save.convertField("Enemy", "harm", (armour: number) => 100 - armour);
    save.renamePrefab("imp", "goblin");
    save.rename("Guns", "Weapons");
    save.convertTable("Weapons", ({ bow }) => ({ bow: { damage: bow.hit } }));
  });
  const { engine: later, unplaced } = await T.openGame(T.saveGame(engine), { host });
  later.edit((world) => world.spawn("gang"));
  const harms = Array.from(later.find(Enemy), (id) => later.world.read(id, Enemy).harm);
  expect(harms).toEqual([expect.toBeOneOf([88, 89, 90]), 30]);
  expect([later.world.table(Weapons).get("bow"), unplaced]).toEqual([{ damage: 2 }, []]);
});

describe("versions", () => {
  const it = keeper("resources", "It", { v: T.u8() });
  const double = (save) => save.convertField("It", "v", (v) => v * 2);
  const addOne = (save) => save.convertField("It", "v", (v) => v + 1);
  const secondSave = async () => {
    const host = hostOf(it.parts, double);
    return T.saveGame((await T.openGame(await saveOf(it, { v: 3 }), { host })).engine);
  };

  test("a step runs once in a save's life", async () => {
    expect(await opened(it, await secondSave(), double)).toEqual([{ v: 6 }, []]);
    expect(await opened(it, await secondSave(), double, addOne)).toEqual([{ v: 7 }, []]);
  });

  test("a save from a newer game is refused", async () => {
    await expect(opened(it, await secondSave())).rejects.toThrow(
      'save: a newer version of the game wrote this: the plugin "game" was at version 2, and here it is at 1.',
    );
  });

  test("a recording that starts from a state is migrated too", async () => {
    const { engine } = await T.openGame(await saveOf(it, { v: 3 }), { host: hostOf(it.parts) });
    const timeline = new T.Timeline(engine);
    engine.step(2);
    const replay = await T.replayRecording(T.saveRecording(timeline), {
      host: hostOf(it.parts, double),
    });
    expect([it.get(replay.engine), replay.mismatch?.tick]).toEqual([{ v: 6 }, 2]);
  });

  test("misnumbered steps are refused", async () => {
    const game = T.definePlugin({ name: "game", migrations: [{ version: 3, migrate: double }] });
    const engine = await start({ plugins: { game } });
    expect(() => T.saveGame(engine)).toThrow("migrations[0] must be { version: 2,");
  });

  test.each([
    [() => JSON.parse("{"), "JSON"],
    [(save) => save.convertField("It", "v", () => {}), "the function for It.v gave nothing"],
    [(save) => save.rename("It", "$Alive"), "which the save has too"],
    [async () => {}, "cannot be async"],
  ])("a step that fails leaves the running game untouched: %#", async (step, cause) => {
    const engine = await start(hostOf(it.parts, double, step));
    engine.step(2);
    const [world, hash] = [engine.world, T.hashWorld(engine.world)];
    const error = await T.loadGame(engine, await saveOf(it, { v: 3 }), "slot").catch((e) => e);
    expect(error.message).toContain('slot: the migration of the plugin "game" to version 3 failed');
    expect(error.message).toContain(cause);
    expect([engine.world === world, T.hashWorld(world), engine.step()]).toEqual([true, hash, 1]);
  });
});
