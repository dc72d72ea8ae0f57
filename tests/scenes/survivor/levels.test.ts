import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { Hero, heroOf } from "../../../scenes/survivor/hero.ts";
import { Loot } from "../../../scenes/survivor/loot.ts";
import { experienceToLeave, Offer, Upgrade } from "../../../scenes/survivor/upgrades.ts";
import { night } from "./support.ts";

/** A night at its first level-up. With `open`, every other upgrade is at its top rank. */
function choosing(open?: readonly string[]) {
  const game = night();
  const { engine, world } = game;
  const mite = game.spawn("mite", Position({ x: 300 }));
  engine.edit(() => {
    const kept = open?.map((name) => world.named(name));
    for (const id of world.query(Upgrade)) {
      if (kept && !kept.includes(id)) world.set(id, Upgrade, { topRank: 0 });
    }
    world.set(heroOf(world), Hero, { experience: experienceToLeave(1) + 2 });
  });
  engine.step(5);
  const { cards } = world.read(Offer);
  return { ...game, mite, cards, ranks: () => cards.map((id) => world.get(id, Upgrade).rank) };
}

test("a gem within reach flies to the hero, and one beyond it stays", () => {
  const { engine, world, spawn, hero } = night();
  spawn("jewel", Position({ x: hero.reach - 5 }));
  const far = spawn("gem", Position({ y: hero.reach + 5 }));
  engine.step(60);
  expect(hero.experience).toBe(4);
  expect([...world.query(Loot)]).toEqual([far]);
});

test("a lodestone draws in every gem, and a heart heals", () => {
  const { engine, world, spawn, hero } = night();
  engine.edit(() => world.set(heroOf(world), Hero, { level: 20, health: 10, recovery: 0 }));
  spawn("gem", Position({ x: 600 }));
  spawn("heart", Position({ y: -600 }));
  spawn("lodestone");
  engine.step(120);
  expect(world.query(Loot)).toHaveLength(0);
  expect(hero.health).toBe(45);
});

test("a level offers three different upgrades, and keeps the spare experience", () => {
  const { engine, hero, cards } = choosing();
  expect(hero).toMatchObject({ level: 2, experience: 2 });
  expect(new Set(cards.filter((id) => id !== 0)).size).toBe(3);
  expect(engine.status).toBe("waiting");
});

test("the night stands still until the player has chosen", () => {
  const { world, state, mite, tap } = choosing();
  const moment = () => [
    state.clock,
    world.read(mite, Position),
    world.read(heroOf(world), Position),
  ];
  const before = moment();
  tap("KeyW");
  expect(moment()).toEqual(before);
  tap("Digit1");
  expect(state.phase).toBe("playing");
  expect(moment()).not.toEqual(before);
});

test.each([
  [["Digit2"], [0, 1, 0]],
  [["third"], [0, 0, 1]],
  // Moving among the cards and confirming are the view's menu's.
  [
    ["ArrowLeft", "Space", "GamepadSouth"],
    [0, 0, 0],
  ],
])("%j raises the cards' ranks to %j", (controls, expected) => {
  const { tap, ranks } = choosing();
  for (const control of controls) tap(control);
  expect(ranks()).toEqual(expected);
});

test("an upgrade at its top rank is not offered, and a perk changes the hero", () => {
  const { world, cards, hero, state, tap } = choosing(["oil"]);
  expect(cards).toEqual([world.named("oil"), 0, 0]);
  tap("Digit3");
  expect(state.phase).toBe("choosing");
  tap("Digit1");
  expect(hero.power).toBeCloseTo(1.2);
});

test("with nothing left to offer, a level does not stop play", () => {
  const { hero, state } = choosing([]);
  expect([hero.level, state.phase]).toEqual([2, "playing"]);
});
