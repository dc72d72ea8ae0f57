import { definePlugin, type SceneData } from "tickloom";
import { defineEffect, withEffects } from "tickloom/systems/battle";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";
import { attack, blow, type Fighter, sceneOf, TYPE_ROWS } from "./support.ts";

const volley = (effect: object) => ({ kind: "multiHit", hits: 2, effect });
const ability = (more: object) => ({ ability: { on: "Hit", effect: blow(1), ...more } });
const move = (effect: object, more = {}) => ({ moves: [attack(effect, more)] });

function load(scene: object) {
  const host = hostWith({ "duel.scene.json": JSON.stringify(scene, null, 1) });
  return play("duel.scene.json", { host });
}

test.each<[Fighter, RegExp]>([
  [{ types: ["Fier"] }, /^duel.scene.json:\d+:\d+: .*types\[0\]: .*Did you mean "Fire"\?/],
  [{ types: ["Fire", "Fire"] }, /types\[1\]: Fire is listed twice/],
  [move(blow(1), { type: "Watr" }), /type: .*Did you mean "Water"\?/],
  [move({ kind: "damadge" }), /effect.kind: .*"damage"/],
  [move({ kind: "damage" }), /needs a "power"/],
  [move(volley({ kind: "heal", share: [1, 0] })), /effect.effect.share\[1\]/],
  [move({ kind: "stat", by: { atack: 1 } }), /atack.*"attack"/],
  [move(volley(volley(blow(1)))), /more than the limit of 100 steps/],
  [move(blow(1), { sureIf: { type: "Fier" } }), /sureIf.type/],
  [move(blow(1), { lastResort: true }), /is the last resort already/],
  [ability({ on: "Hitt" }), /Did you mean "Hit"\?/],
  [ability({ where: { contakt: true } }), /Did you mean "contact"\?/],
  [ability({ where: { contact: "yes" } }), /where.contact/],
  [ability({ where: { creature: 1 } }), /Use "whose"/],
  [ability({ where: { move: "Flale" } }), /Did you mean "Flail"\?/],
  [ability({ if: { wether: "sun" } }), /wether/],
])("content that is wrong is reported at its place: %j", async (fighter, problem) => {
  await expect(load(sceneOf(fighter, {}))).rejects.toThrow(problem);
});

const sound = sceneOf({}, {});
const withTables = (tables: object) => ({ tables: { ...sound.tables, ...tables } });
const stats = { hp: 1, attack: 1, defence: 1, specialAttack: 1, specialDefence: 1, speed: 1 };
const stray = { types: ["Plain"], stats, weight: 1, ability: "Nope", moves: ["Flail"] };

test.each<[string, object]>([
  ['Did you mean "Fire"?', withTables({ Types: { ...TYPE_ROWS, Odd: { against: { Fier: 2 } } } })],
  ["unknown ability", withTables({ Species: { ...sound.tables?.Species, stray } })],
  [
    'needs "lastResort": true',
    withTables({ Moves: { Tap: { ...attack(blow(1)), type: null, category: "physical", pp: 1 } } }),
  ],
  ["a Duel needs rows in Species", { tables: {}, entities: [{ components: { Duel: {} } }] }],
  ['these duels need a "capacity" of 15', { capacity: 8 }],
  ['a Battle needs a "Duel" beside it', { entities: [{ components: { Battle: {} } }] }],
])("a scene is refused: %s", async (problem, change) => {
  await expect(load({ ...sound, ...change })).rejects.toThrow(problem);
});

test("two plugins cannot both define a kind of effect", async () => {
  const rival = withEffects(definePlugin({ name: "rival" }), [
    defineEffect({ name: "heal", run: () => true }),
  ]);
  const scene: SceneData = sceneOf({}, {}, { plugins: [rival] });
  await expect(play(scene)).rejects.toThrow('two plugins define the effect "heal"');
});
