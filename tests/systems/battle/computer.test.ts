import { Engine } from "tickloom";
import { Battle, MoveUsed } from "tickloom/components/battle";
import { Move, randomTrainer, Switch } from "tickloom/systems/battle";
import { expect, test } from "vitest";
import { emptyArena, playSeries } from "../../../bench/battle-arena.ts";
import { attack, blow, duel, IDLE, KNOCKOUT, onSelf } from "./support.ts";

const controls = ["computer", "human"];
const typed = (type: string) => ({ type, power: 80 });

test("the computer beats random play at least 80% of the time, from either side", () => {
  for (const side of [0, 1]) {
    let wins = 0;
    playSeries(new Engine(emptyArena, { seed: side }), {
      battles: 300,
      contenders(world) {
        const contender = (index: number) =>
          ({
            trainer: randomTrainer(world, world.random),
            control: index === side ? "computer" : "random",
          }) as const;
        return [contender(0), contender(1)];
      },
      record(world, battle) {
        if (world.get(battle, Battle).result === ["first", "second"][side]) wins++;
      },
    });
    expect(wins / 300).toBeGreaterThanOrEqual(0.8);
  }
});

test.each([
  ["the effective move", [typed("Earth"), typed("Leaf"), typed("Spark")], 160, 160, "A0.2"],
  ["a first strike that fells", [KNOCKOUT, attack(blow(9), { priority: 1 })], 160, 9, "A0.1"],
  ["to heal when low", [attack(blow(9)), onSelf({ kind: "heal", share: [1, 2] })], 30, 160, "A0.1"],
  ["not to heal when fit", [onSelf({ kind: "heal", share: [1, 2] }), KNOCKOUT], 160, 160, "A0.1"],
])("the computer picks %s", async (_, moves, ownHp, foeHp, move) => {
  const game = await duel({ moves }, { types: ["Wind"] }, { controls, battle: { hold: 2 } });
  game.set("A0", { hp: ownHp });
  game.set("B0", { hp: foeHp });
  game.engine.step(9);
  expect(game.turn().heard(MoveUsed)[0].move).toBe(move);
});

test("the computer leaves a hopeless match for a good one, but not at once", async () => {
  const [leaf, water] = ["Leaf", "Water"].map((type) => ({ types: [type], moves: [typed(type)] }));
  const fire = { types: ["Fire"], moves: [IDLE, typed("Fire")] };
  const game = await duel([leaf, leaf, water], fire, { controls });
  expect(game.over(2, () => game.active[0])).toEqual(["A0", "A2"]);
});

test("the computer has chosen before the human can", async () => {
  const game = await duel({ moves: [IDLE, KNOCKOUT] }, [{}, {}], { controls });
  const choice = () => [game.side(0).action, game.side(0).slot];
  expect(choice()).toEqual(["move", 1]);
  game.engine.send(Switch, { side: 1, slot: 1 });
  game.engine.send(Move, { side: 1 });
  game.engine.step();
  expect(choice()).toEqual(["move", 1]);
});
