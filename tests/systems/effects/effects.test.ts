import {
  defineEvent,
  definePlugin,
  entity,
  f32,
  hashWorld,
  Timeline,
  u8,
  type World,
} from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import {
  effects,
  fadeIn,
  fadeOut,
  flash,
  flashScreen,
  floatText,
  playEffect,
  pop,
} from "tickloom/systems/effects";
import { expect, test } from "vitest";
import { Ghosts, Retouches } from "../../../systems/effects/logs.ts";
import { play } from "../../support/play.ts";

const Hit = defineEvent("Hit", { by: entity(), victim: entity(), damage: u8() });
const Splash = defineEvent("Splash", { x: f32(), y: f32() });
const Dawn = defineEvent("Dawn");
const rules = definePlugin({ name: "rules", events: [Hit, Splash, Dawn] });
const entities = [
  { components: { Position: {}, Circle: {} } },
  { name: "foe", components: { Position: { x: 7 }, Circle: {} } },
];
const stage = (rows = {}) => play({ plugins: [rules, effects], effects: rows, entities });

/** The text and the place of each thing that floats. */
const floating = (world: World) =>
  world
    .part(Ghosts)
    .current()
    .map(({ values: { members } }) => Object.assign({}, ...members[0].map(({ values }) => values)));

test("effects leave the hash, the ids and the random numbers as they are without them", async () => {
  const [plain, dressed] = [await play({ plugins: [rules], entities }), await stage()];
  dressed.edit((world) => {
    for (const effect of [flash, pop, fadeIn, fadeOut]) effect(world, 1);
    floatText(world, 1, 12);
    flashScreen(world);
  });
  expect([dressed.world.part(Retouches).current().length, floating(dressed.world).length]).toEqual([
    3, 3,
  ]);
  for (const engine of [plain, dressed]) {
    engine.step(3);
    engine.edit((world) => world.spawn(Position({ x: world.random.between(0, 1) })));
  }
  expect(hashWorld(dressed.world)).toBe(hashWorld(plain.world));
});

test("an event sets an effect off at its entity, a named one or its point, and a rewind takes it back", async () => {
  const engine = await stage({
    hurt: { on: { event: "Hit", at: "victim", x: 2 }, floatText: {}, text: "-{damage}" },
    never: { on: { event: "Hit", when: { damage: [1, 2] } }, floatText: {}, text: "Weak" },
    splash: { on: ["Splash"], floatText: {}, text: "Plop" },
    dawn: { on: { event: "Dawn", entity: "foe" }, floatText: {}, text: "Zzz" },
  });
  engine.edit((world) => {
    world.after(5, Hit, { by: 1, victim: 2, damage: 9 });
    world.after(5, Splash, { x: 3, y: 4 });
  });
  const timeline = new Timeline(engine);
  engine.step(5);
  expect(floating(engine.world)).toMatchObject([
    { value: "-9", x: 9 },
    { value: "Plop", x: 3, y: 4 },
  ]);
  timeline.seek(2);
  expect(floating(engine.world)).toEqual([]);
  engine.edit((world) => world.emit(Dawn));
  expect(floating(engine.world)).toMatchObject([{ value: "Zzz", x: 7 }]);
});

test("a name that the scene lacks is a warning, and an entity that is gone is passed over", async () => {
  const engine = await stage({ hurt: { flash: {}, floatText: {} } });
  engine.edit((world) => {
    playEffect(world, "hurts", 1);
    playEffect(world, "hurt", 9, "1");
  });
  expect([...engine.world.warnings]).toEqual([
    'playEffect: unknown effect "hurts". Did you mean "hurt"?',
  ]);
  expect([floating(engine.world), engine.world.part(Retouches).current()]).toEqual([[], []]);
});

test.each([
  [{ flash: { colour: "red" } }, 'effects.a.flash.colour: expected a colour such as "#ff8800"'],
  [{ flahs: {} }, 'Did you mean "flash"?'],
  [{ on: "Hits" }, 'effects.a.on: unknown event "Hits". Did you mean "Hit"?'],
  [{ on: { event: "Hit", at: "damage" } }, 'effects.a.on: unknown entity field "damage"'],
  [{ on: "Hit", floatText: {}, text: "{damge}" }, 'Did you mean "damage"?'],
  [{ on: "Hit", floatText: {} }, "nothing to show"],
  [{ on: "Splash", flash: {} }, "Splash holds no entity"],
])("in a scene, %j is refused", async (a, message) => {
  await expect(stage({ a })).rejects.toThrow(message);
});

test.each<[string, (world: World) => void]>([
  ["flash: seconds: expected at least 0, not -1.", (world) => flash(world, 1, { seconds: -1 })],
  [
    'unknown key "color". Did you mean "colour"?',
    (world) => flash(world, 1, { color: "#fff" } as never),
  ],
  [
    "fadeOut: Sprite.opacity: expected a number from 0 to 1",
    (world) => fadeOut(world, [Sprite({ opacity: 2 })]),
  ],
  ['unknown row "ash"', (world) => fadeOut(world, [Sprite({ frame: "ash" })])],
  ["each part is a call such as", (world) => fadeOut(world, [Velocity({ x: 1 })])],
  ["or a point such as", (world) => floatText(world, undefined as never, 1)],
])("in code: %s", async (message, cause) => {
  const engine = await stage();
  expect(() => engine.edit(cause)).toThrow(message);
});

test("a scene without the plugin is told to add it", async () => {
  const engine = await play({ entities });
  expect(() => engine.edit((world) => flash(world, 1))).toThrow('lacks the plugin "effects"');
});
