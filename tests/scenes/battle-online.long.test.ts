import { CommandRefused, hashWorld, Random, readScene, verifyRun } from "tickloom";
import { Battle, Creature, Side } from "tickloom/components/battle";
import { headlessIo } from "tickloom/io/headless";
import { nodeHost } from "tickloom/io/node";
import { verifyOnline } from "tickloom/io/online";
import { Move } from "tickloom/systems/battle";
import { answerStatusOf } from "tickloom/systems/secrets";
import { expect, test } from "vitest";
import { LogLine, shownBattle } from "../../scenes/battle/look/parts.ts";
import { ClaimWin, Rematch, Resign } from "../../scenes/battle/versus/endings.ts";
import { phaseOf } from "../../scenes/battle/versus/seats.ts";
import { SecretAnswers } from "../../systems/secrets/state.ts";
import { replayedHash } from "../io/online/support.ts";
import { SecretRoom, seedCrypto } from "../io/secrets/support.ts";

const scene = await readScene("scenes/battle/versus.scene.json", nodeHost);
const ADA = {
  name: "Ada",
  team: [
    { species: "Wickling", moves: ["Cinder Jet", "Singe"] },
    { species: "Bobbun", moves: ["Bowl Over"] },
  ],
};
const BO = { ...ADA, name: "Bo" };
const move = (slot: number) => ({ action: "move", slot });

const battleOf = ({ engine: { world } }) => world.read(shownBattle(world), Battle);
const logOf = ({ engine: { world } }) =>
  Array.from(world.query(LogLine), (id) => world.read(id, LogLine).text);
const refusalsOf = (machine) => machine.eventsOf(CommandRefused).map(({ values }) => values.reason);
const isAsked = ({ engine, session, keeper }) =>
  answerStatusOf(engine.world, session.player) === "choosing" && keeper.given === undefined;

async function lobby(link = {}) {
  const room = new SecretRoom({ read: () => scene, latency: 40, ...link });
  const [ada, bo] = [await room.join(1), await room.join(2)];
  await room.until(() => isAsked(ada) && isAsked(bo));
  return { room, ada, bo };
}

async function firstTurn(link = {}, teams = [ADA, BO]) {
  const { room, ada, bo } = await lobby(link);
  ada.keeper.answer(teams[0]);
  bo.keeper.answer(teams[1]);
  await room.until(() =>
    [ada, bo].every((it) => phaseOf(it.engine.world) === "fighting" && isAsked(it)),
  );
  await room.play(2000);
  return { room, ada, bo };
}

/** Attacks, and replaces the fainted. */
function playOn(machine) {
  if (!isAsked(machine)) return;
  const { replacing } = battleOf(machine);
  machine.keeper.answer(replacing ? { action: "switch", slot: 1 } : move(0));
}

async function expectEnd(room, result?: string) {
  await room.until(() => room.machines.every((it) => phaseOf(it.engine.world) === "over"));
  await room.play(12_000);
  const hashes = room.machines.map(({ engine }) => hashWorld(engine.world));
  expect(new Set(hashes).size).toBe(1);
  for (const { session } of room.machines)
    expect(await replayedHash(session, nodeHost)).toBe(hashes[0]);
  if (result) expect(battleOf(room.machines[0]).result).toBe(result);
}

test("until a player commits, all that they and a spectator receive is the same whatever the other chose, but for a salted hash", async () => {
  async function heardAfter(choice) {
    seedCrypto(1);
    const { room, ada, bo } = await firstTurn();
    ada.keeper.answer(choice);
    await room.play(1000);
    const cy = await room.join(0);
    await room.play(3000);
    expect([cy.session.status, answerStatusOf(cy.engine.world, 1)]).toEqual([
      "watching",
      "committed",
    ]);
    const [commitment] = bo.engine.world.read(SecretAnswers).commitments;
    // A hash of the world covers the commitment. That the worlds differ in nothing else is shown below.
    const packets = bo.received.map((bytes) =>
      bytes
        .toString("latin1")
        .replace(commitment, "")
        .replace(/"hash":"\w+"/, ""),
    );
    const worlds = [bo, cy].map(({ session, engine }) => {
      session.leave();
      engine.edit((world) => Object.assign(world.resource(SecretAnswers), { commitments: [] }));
      return hashWorld(engine.world);
    });
    return { commitment, packets, worlds };
  }
  const [one, other] = [await heardAfter(move(0)), await heardAfter({ action: "switch", slot: 1 })];
  expect(other.commitment).not.toBe(one.commitment);
  expect(other.packets).toEqual(one.packets);
  expect(other.worlds).toEqual(one.worlds);
});

test("nothing is sent while people think, in the lobby or in a turn", async () => {
  async function expectSilence(room) {
    await room.play(2500);
    const state = () =>
      room.machines.flatMap(({ engine, session }) => [engine.tick, session.bytesSent]);
    const before = state();
    await room.play(20_000);
    expect(state()).toEqual(before);
  }
  await expectSilence((await lobby()).room);
  const { room, ada } = await firstTurn({ jitter: 30, loss: 0.1 });
  await room.join(0);
  await expectSilence(room);
  ada.keeper.answer(move(0));
  await expectSilence(room);
});

test.each([1, 2])(
  "a whole battle over a bad link, with reloads, ends on one hash and replays: seed %i",
  async (seed) => {
    seedCrypto(seed);
    const random = new Random(seed);
    const { room } = await firstTurn({
      seed,
      latency: 90,
      jitter: 60,
      loss: 0.15,
      session: { window: seed === 1 ? 12 : 0 },
    });
    await room.join(0);
    const players = () => room.machines.filter(({ transport }) => transport.self.player > 0);
    const isOver = () => room.machines.some(({ engine }) => phaseOf(engine.world) === "over");
    for (let reloads = 0; reloads < 3; reloads++) {
      await room.until(
        () =>
          players().every(({ session }) => session.status === "playing") && players().some(isAsked),
      );
      await room.play(random.between(20, 600), playOn);
      await room.reload(random.pick(players()));
    }
    await room.until(isOver, playOn, 300_000);
    await expectEnd(room);
    const log = logOf(room.machines[0]).join("\n");
    expect(log).toMatch("sends out Bobbun!");
    expect(log).not.toMatch("not allowed");
  },
);

test("a choice made in the open is refused, and an illegal one made in secret loses", async () => {
  const { room, ada, bo } = await firstTurn();
  bo.engine.send(Move, { side: 0, slot: 1 });
  await room.play(500);
  expect(refusalsOf(ada)).toEqual(["choices here are made in secret"]);
  ada.keeper.answer(move(0));
  bo.keeper.answer(move(3));
  await expectEnd(room, "first");
  expect(logOf(ada)).toContain("Bo made a choice that is not allowed.");
});

test("namesakes are told apart, and an illegal team is replaced", async () => {
  const namesOf = (machine) =>
    battleOf(machine).sides.map((id) => machine.engine.world.read(id, Side).name);
  expect(namesOf((await firstTurn({}, [ADA, ADA])).ada)).toEqual(["Ada", "Ada II"]);
  const { ada } = await firstTurn({}, [
    ADA,
    { name: "Bo", team: [{ species: "Wickling", moves: ["Downpour"] }] },
  ]);
  expect([namesOf(ada), ada.engine.world.query(Creature).length]).toEqual([
    ["Ada", "Challenger"],
    8,
  ]);
});

test.each(["leaves", "never reveals"])(
  "after 15 seconds, the win can be claimed from a side that %s",
  async (fault) => {
    const { room, ada, bo } = await firstTurn();
    bo.keeper.answer(move(0));
    await room.play(500);
    if (fault === "leaves") room.leave(bo);
    else bo.session.secrets.delete("tickloom:answers");
    ada.keeper.answer(move(0));
    await room.play(14_000);
    ada.engine.send(ClaimWin);
    await room.play(2500);
    expect([refusalsOf(ada), ada.engine.status]).toEqual([
      ["the other side still has time"],
      "waiting",
    ]);
    ada.engine.send(ClaimWin);
    await expectEnd(room, "first");
  },
);

test("a friend who closed their tab comes back in another, and chooses afresh", async () => {
  const { room, ada, bo } = await firstTurn();
  bo.keeper.answer(move(0));
  await room.play(500);
  room.leave(bo);
  ada.keeper.answer(move(0));
  await room.play(20_000);
  const back = await room.join(2);
  await room.until(() => isAsked(back));
  back.keeper.answer(move(1));
  await room.until(() => logOf(ada).includes("Bo’s Wickling uses Singe!"));
});

test("if a player leaves with their team unrevealed, both pick again", async () => {
  const { room, ada, bo } = await lobby();
  bo.keeper.answer(BO);
  await room.play(500);
  bo.session.secrets.delete("tickloom:answers");
  ada.keeper.answer(ADA);
  await room.play(1000);
  expect(isAsked(ada)).toBe(false);
  room.leave(bo);
  await room.until(() => isAsked(ada), undefined, 2000);
});

test("after a resignation, a rematch needs both, and starts from the teams", async () => {
  const { room, ada, bo } = await firstTurn();
  ada.engine.send(Resign);
  await expectEnd(room, "second");
  ada.engine.send(Rematch);
  await room.play(1000);
  expect(phaseOf(bo.engine.world)).toBe("over");
  bo.engine.send(Rematch);
  await room.until(() => isAsked(ada) && isAsked(bo));
  ada.keeper.answer(BO);
  bo.keeper.answer(ADA);
  await room.until(() => logOf(ada).includes("Turn 1"));
  ada.engine.send(Resign);
  await expectEnd(room, "second");
});

test("a scripted battle keeps the state rule, and comes out online as it does on one machine", async () => {
  const answers = [ADA, BO, move(0), move(1), move(1), { action: "switch", slot: 1 }];
  const inputs = answers.map((answer, index) => ({
    player: (index % 2) + 1,
    command: "AnswerOpenly",
    with: { answer: JSON.stringify(answer) },
  }));
  const options = () => ({ ticks: 500, io: headlessIo({ script: { version: 1, inputs } }) });
  const { engine, divergence } = await verifyRun(scene, options());
  expect([divergence?.message, battleOf({ engine }).turn]).toEqual([undefined, 2]);
  const { peers, offline } = await verifyOnline(scene, {
    ...options(),
    delay: 0,
    latency: 80,
    loss: 0.1,
  });
  expect(peers.map(({ hash }) => hash)).toEqual([offline.hash, offline.hash]);
});
