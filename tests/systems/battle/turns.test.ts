import { CommandRefused, defineEvent, definePlugin, entity, hashWorld, watch } from "tickloom";
import * as B from "tickloom/components/battle";
import { announce, Move, Switch, sidesToChoose, startBattle } from "tickloom/systems/battle";
import { describe, expect, test } from "vitest";
import { attack, blow, duel, IDLE, KNOCKOUT, onSelf, raise, sequence } from "./support.ts";

const TAP = attack(blow(10));

test("each tick advances one stage, and then a new turn begins", async () => {
  const game = await duel({}, {}, { controls: ["random", "random"] });
  const seen = Array.from({ length: 6 }, () => {
    const { turn, stage } = game.field;
    game.engine.step();
    return `${turn} ${stage}`;
  });
  expect(seen).toEqual([
    "1 WaitingForActions",
    "1 ActionsReceived",
    "1 ExecutingActions",
    "1 Ended",
    "2 Started",
    "2 WaitingForActions",
  ]);
});

test("no tick passes until everyone has chosen, and a choice can be changed till then", async () => {
  const game = await duel([{ moves: [TAP, attack(blow(25))] }, {}]);
  const { engine } = game;
  expect([engine.status, engine.step(9)]).toEqual(["waiting", 0]);
  engine.send(Switch, { side: 0, slot: 1 });
  engine.step(9);
  engine.send(Move, { side: 0, slot: 1 });
  engine.step(9);
  expect([game.field.stage, sidesToChoose(engine.world, game.id)]).toEqual([
    "WaitingForActions",
    [1],
  ]);
  game.turn();
  expect([game.active, game.hp("B0"), game.of("A0").pp]).toEqual([
    ["A0", "B0"],
    [135],
    [10, 9, 0, 0],
  ]);
});

test("a battle that does not wait lets ticks pass, and a watcher can hold a stage", async () => {
  const linger = watch(B.Hit, (world, { battle }) => world.set(battle, B.Battle, { hold: 3 }));
  const plugins = [definePlugin({ name: "slow", watchers: [linger] })];
  const game = await duel({ moves: [TAP] }, {}, { battle: { waits: false }, plugins });
  expect([game.engine.step(9), game.field.stage]).toEqual([9, "WaitingForActions"]);
  for (const side of [0, 1]) game.engine.send(Move, { side });
  game.engine.step(5);
  expect(game.field.stage).toBe("ExecutingActions");
  game.engine.step();
  expect(game.field.stage).toBe("Ended");
});

describe("a refusal gives its reason and changes nothing", () => {
  type Game = Awaited<ReturnType<typeof duel>>;
  const nothing = () => {};
  const beatFirst = (game: Game) => game.turn(0, 1);
  const chooseBoth = ({ engine }: Game) => {
    for (const side of [0, 1]) engine.send(Move, { side });
  };
  const advance = (game: Game) => {
    chooseBoth(game);
    game.engine.step();
  };
  const cases: [string, typeof Move, object, (game: Game) => unknown][] = [
    ["A0.1 has no PP left", Move, { slot: 1 }, (game) => game.set("A0", { pp: [5, 0, 0, 0] })],
    ["A0 has no move in slot 2", Move, { slot: 2 }, nothing],
    ["A0 has no move in slot 4", Move, { slot: 4 }, (game) => game.set("A0", { pp: [0, 0, 0, 0] })],
    ["A0 is already in battle", Switch, { slot: 0 }, nothing],
    ["A1 has fainted", Switch, { slot: 1 }, (game) => game.set("A1", { hp: 0 })],
    ["the team has no creature in slot 2", Switch, { slot: 2 }, nothing],
    ["the team has no creature in slot 6", Switch, { slot: 6 }, nothing],
    ["A0 has fainted; choose the next creature", Move, {}, beatFirst],
    ["B has no fainted creature to replace", Move, { side: 1 }, beatFirst],
    ["everyone has chosen", Move, { slot: 1 }, chooseBoth],
    ["actions are taken in WaitingForActions, not in ActionsReceived", Move, {}, advance],
    ["the battle is over", Move, {}, (game) => game.turn(1)],
    ["say which battle this is for", Move, { battle: 40 }, nothing],
  ];

  test.each(cases)("%s", async (reason, command, values, prepare) => {
    const open = () => duel([{ moves: [IDLE, KNOCKOUT] }, {}], { moves: [IDLE, KNOCKOUT] });
    const [game, untouched] = [await open(), await open()];
    prepare(game);
    prepare(untouched);
    game.engine.send(command, values);
    untouched.engine.edit(nothing);
    for (const { engine } of [game, untouched]) engine.step();
    expect(game.heard(CommandRefused)).toEqual([{ command: command.name, reason }]);
    expect(hashWorld(game.engine.world)).toBe(hashWorld(untouched.engine.world));
  });

  test("the computer's side takes no commands, and there is no third side", async () => {
    const game = await duel({}, {}, { controls: ["human", "computer"] });
    game.engine.send(Move, { side: 1 });
    game.engine.step();
    expect(game.heard(CommandRefused)).toMatchObject([{ reason: "the computer plays B" }]);
    expect(() => game.engine.send(Move, { side: 2 })).toThrow(/side/);
  });
});

describe("order", () => {
  const order = (game: Awaited<ReturnType<typeof duel>>) =>
    game.story(B.MoveUsed, B.SwitchedIn).map((line) => line.slice(-2));

  test("a switch beats priority, and priority beats speed", async () => {
    const [swift, quick] = [7, 1].map((priority) => attack(blow(10), { priority }));
    const game = await duel({ moves: [TAP, swift] }, [{ moves: [TAP, quick] }, {}]);
    expect(order(game.turn(0, 0))).toEqual(["A0", "B0"]);
    expect(order(game.turn(0, 1))).toEqual(["B0", "A0"]);
    expect(order(game.turn(1, { to: 1 }))).toEqual(["B1", "A0"]);
    expect(game.hp("B0", "B1")).toEqual([140, 150]);
  });

  test("speed counts its stage and paralysis, and the room turns it round", async () => {
    const game = await duel(
      { moves: [IDLE, onSelf({ kind: "room" })] },
      { moves: [IDLE, onSelf(raise({ speed: 1 }))] },
    );
    expect(order(game.turn(0, 1))).toEqual(["A0", "B0"]);
    expect(order(game.turn())).toEqual(["B0", "A0"]);
    game.set("B0", { status: "paralysis" });
    expect(order(game.turn(1))).toEqual(["A0", "B0"]);
    expect(order(game.turn())).toEqual(["B0", "A0"]);
  });

  test("a tie is a fair toss, from the seed", async () => {
    const tosses = async (seed: number) => {
      const game = await duel({ speed: 100 }, {}, { luck: null, seed });
      return game.over(90, () => game.field.firstToAct).join("");
    };
    const first = await tosses(1);
    expect(await tosses(1)).toBe(first);
    expect(await tosses(2)).not.toBe(first);
    expect(Math.abs(first.replaceAll("0", "").length - 45)).toBeLessThan(15);
  });
});

describe("fainting", () => {
  test("the fainted lose their move, and their trainer picks the next in the same turn", async () => {
    const game = await duel({ moves: [KNOCKOUT] }, [{ moves: [TAP] }, {}, {}]);
    expect(game.turn().story()).toEqual(["MoveUsed A0", "Hit B0", "Fainted B0"]);
    expect([game.field.turn, game.field.replacing, game.of("B0").pp[0]]).toEqual([1, true, 10]);
    expect(sidesToChoose(game.engine.world, game.id)).toEqual([1]);
    expect(game.turn(0, { to: 2 }).story()).toEqual(["SwitchedIn B2"]);
    expect([game.field.turn, game.field.replacing, game.hp("B2")]).toEqual([2, false, [160]]);
  });

  const BOTH_FALL = attack(sequence(blow(999), { kind: "recoil", share: [1, 1] }));

  test("two that fall together are replaced together", async () => {
    const game = await duel([{ moves: [BOTH_FALL] }, { speed: 50 }], [{}, {}]);
    game.turn().turn({ to: 1 }, { to: 1 });
    expect(game.story()).toEqual(["SwitchedIn B1", "SwitchedIn A1"]);
  });

  test.each([
    ["first", [KNOCKOUT], [IDLE]],
    ["second", [IDLE], [KNOCKOUT]],
    ["draw", [BOTH_FALL], [IDLE]],
  ])("the battle finishes once, with the result %s", async (result, first, second) => {
    const game = await duel({ moves: first }, { moves: second });
    expect(game.turn().heard(B.BattleFinished)).toEqual([{ battle: game.id, result, turn: 1 }]);
    expect([game.field.result, game.engine.status]).toEqual([result, "waiting"]);
  });

  test("a computer's creature that falls while the human replaces one is replaced next", async () => {
    const Quake = defineEvent("Quake", { battle: entity() });
    const plugins = [definePlugin({ name: "quakes", events: [Quake] })];
    const ability = { on: "Quake", effect: blow(999) };
    const setting = { controls: ["human", "computer"], plugins };
    const game = await duel([{}, {}], [{ moves: [KNOCKOUT], ability }, {}], setting);
    game.turn();
    game.engine.edit((world) => announce(world, Quake, { battle: game.id }));
    game.turn({ to: 1 });
    expect([game.active, game.field.turn]).toEqual([["A1", "B1"], 2]);
  });
});

test("with no PP left, any slot is the last resort", async () => {
  const game = await duel({ moves: [attack(blow(10), { pp: 1 })] });
  game.turn().turn(3);
  expect(game.heard(B.MoveUsed)[0]).toMatchObject({ creature: "A0", move: "Flail" });
  expect([game.hp("B0"), game.of("A0").pp]).toEqual([[143], [0, 0, 0, 0]]);
});

test("a battle that outlasts its turn limit is a draw", async () => {
  const game = await duel({}, {}, { battle: { turnLimit: 3 } });
  expect(game.over(3, () => game.field.result)).toEqual(["undecided", "undecided", "draw"]);
});

test("in a world of several battles, a command names its own", async () => {
  const game = await duel({ moves: [TAP] });
  const { engine } = game;
  const contender = (name: string) =>
    ({ trainer: engine.world.table(B.Trainers).get(name), control: "human" }) as const;
  let other = 0;
  engine.edit((world) => {
    other = startBattle(world, [contender("A"), contender("B")]);
  });
  engine.step(9);
  engine.send(Move, { side: 0 });
  for (const side of [0, 1]) engine.send(Move, { battle: other, side });
  engine.step(9);
  expect(game.heard(CommandRefused)).toMatchObject([{ reason: "say which battle this is for" }]);
  expect([game.field.turn, engine.world.read(other, B.Battle).turn]).toEqual([1, 2]);
  engine.edit((world) => world.despawn(other));
  expect(engine.world.entityCount).toBe(5);
});
