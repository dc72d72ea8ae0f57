import { hashWorld, Random } from "tickloom";
import { describe, expect, test } from "vitest";
import { Say, Seated, Tally } from "./game.ts";
import { fidget, Room } from "./support.ts";

const timeout = 1000;
const presence = ({ engine }) => engine.input.players.map(({ isPresent }) => isPresent);

/** The comings and goings that a machine confirms from now on, as `[seat, present]`. */
function watchSeats({ session }) {
  const seen = [];
  session.watchConfirmed(Seated, ({ seat, present }) => seen.push([seat, present]));
  return seen;
}

async function roomOf(players, options = {}) {
  const room = await Room.playing({ players, latency: 40, session: { timeout }, ...options });
  await room.play(300, fidget(new Random(players)));
  return room;
}

const allPlay = (room) => () => room.statuses.every((status) => status === "playing");

describe("coming in", () => {
  test("a spectator watches from a snapshot, guesses nothing and holds nobody up", async () => {
    const room = await roomOf(2);
    const spectator = await room.join(0);
    await room.play(1000, fidget(new Random(1)));
    expect([spectator.session.status, spectator.session.rollbacks]).toEqual(["watching", 0]);
    await room.expectAgreement();
    spectator.isFrozen = true;
    const { tick } = room.machines[0].engine;
    await room.play(1000);
    expect(room.machines[0].engine.tick - tick).toBeGreaterThan(57);
  });

  test("a spectator who is there first sees the match from its start", async () => {
    const room = new Room({ latency: 20 });
    const spectator = await room.join(0);
    await room.play(300);
    await room.join(1);
    await room.join(2);
    await room.expectAgreement();
    expect(spectator.session.hashAt(0)).toBe(room.machines[1].session.hashAt(0));
  });

  test.each(["next.scene.json", "built"])(
    "a late player joins in a later scene: %s",
    async (words) => {
      const room = new Room({ players: 3, latency: 40, session: { startWith: 2 } });
      const [first] = [await room.join(1), await room.join(2)];
      await room.play(400);
      first.engine.send(Say, { words });
      await room.play(400, fidget(new Random(1)));
      const seats = watchSeats(first);
      const late = await room.join(3);
      await room.until(allPlay(room));
      await room.play(300, fidget(new Random(2)));
      expect(late.engine.world.scene.name).toBe(first.engine.world.scene.name);
      expect([seats, presence(late)]).toEqual([[[3, 1]], [true, true, true]]);
      if (words !== "built") await room.expectAgreement();
    },
  );

  test.each([0, 1])("machine %i reloads, and comes back holding nothing", async (index) => {
    const room = await roomOf(2);
    const [gone, other] = index === 0 ? room.machines : room.machines.toReversed();
    gone.engine.controls.press("KeyD");
    await room.play(300);
    const seats = watchSeats(other);
    await room.reload(gone);
    await room.until(allPlay(room));
    await room.expectAgreement();
    expect(seats).toEqual([
      [index + 1, 0],
      [index + 1, 1],
    ]);
    expect(other.engine.input.player(index + 1).axis("move")).toBe(0);
  });

  test("a reload while the world waits comes back, and all is quiet again", async () => {
    const room = await roomOf(2);
    const [first, second] = room.machines;
    first.engine.send(Say, { words: "turns" });
    await room.play(500);
    const back = await room.reload(second);
    await room.play(1500);
    const sent = [first.session.bytesSent, back.session.bytesSent];
    await room.play(3 * timeout);
    expect([first.session.bytesSent, back.session.bytesSent]).toEqual(sent);
    expect([presence(first), hashWorld(back.engine.world)]).toEqual([
      [true, true],
      hashWorld(first.engine.world),
    ]);
  });

  test("the match outlives its last player's leaving while another is coming in", async () => {
    const room = new Room({ latency: 40, session: { startWith: 1, timeout } });
    const first = await room.join(1);
    await room.play(1000, fidget(new Random(1)));
    const late = await room.join(2);
    await room.until(() => late.session.status === "watching");
    room.leave(first);
    await room.play(1000);
    expect([late.session.status, presence(late)]).toEqual(["playing", [false, true]]);
    expect(late.engine.world.read(Tally).jumps).toBeGreaterThan(0);
    await room.expectAgreement();
  });
});

describe("going", () => {
  test.each([0, 2])(
    "machine %i leaves, at the same tick for the players and a spectator",
    async (index) => {
      const room = await roomOf(3, { jitter: 60, loss: 0.2 });
      await room.join(0);
      await room.play(1500, fidget(new Random(3)));
      room.leave(room.machines[index]);
      await room.play(1000, fidget(new Random(4)));
      await room.expectAgreement();
      for (const machine of room.machines) expect(presence(machine).indexOf(false)).toBe(index);
    },
  );

  test("a short outage only stalls the match", async () => {
    const room = await roomOf(2);
    const seats = watchSeats(room.machines[0]);
    room.network.disconnect(2);
    await room.play(timeout * 0.8);
    expect(room.statuses).toEqual(["stalled", "stalled"]);
    room.network.reconnect(2);
    await room.expectAgreement();
    expect(seats).toEqual([]);
  });

  test.each([1, 2])("member %i knows that it is cut off, waits, and comes back", async (id) => {
    const room = await roomOf(2);
    const [cut, other] = id === 1 ? room.machines : room.machines.toReversed();
    const seats = [watchSeats(cut), watchSeats(other)];
    room.network.disconnect(id);
    await room.play(2 * timeout);
    expect([cut.session.status, other.session.status]).toEqual(["stalled", "playing"]);
    room.network.reconnect(id);
    await room.play(300);
    await room.until(allPlay(room));
    await room.expectAgreement();
    expect(seats).toEqual([
      [[id, 1]],
      [
        [id, 0],
        [id, 1],
      ],
    ]);
  });

  test("a host that plays on alone, unaware that it is cut off, gives way to the larger part", async () => {
    const room = await roomOf(3);
    const seats = watchSeats(room.machines[2]);
    room.network.silence(1, 2 * timeout);
    await room.play(1.9 * timeout);
    expect(room.machines.map(presence)).toEqual([
      [true, false, false],
      [false, true, true],
      [false, true, true],
    ]);
    await room.play(1500);
    await room.expectAgreement();
    expect(seats).toEqual([
      [1, 0],
      [1, 1],
    ]);
  });

  test("a hidden tab, which gets no frames, plays on", async () => {
    const room = await roomOf(2);
    const [first, second] = room.machines;
    second.isHidden = true;
    const { tick } = first.engine;
    await room.play(2 * timeout);
    expect([first.engine.tick - tick > 110, presence(first)]).toEqual([true, [true, true]]);
  });

  test.each([0, 1])(
    "frozen tab %i loses its seat, and has it back when it wakes",
    async (index) => {
      const room = await roomOf(2);
      const [frozen, other] = index === 0 ? room.machines : room.machines.toReversed();
      const seats = watchSeats(other);
      frozen.isFrozen = true;
      await room.play(2 * timeout);
      expect([other.session.status, seats]).toEqual(["playing", [[index + 1, 0]]]);
      frozen.isFrozen = false;
      await room.play(1000);
      await room.expectAgreement();
      expect([room.statuses, seats.at(-1)]).toEqual([
        ["playing", "playing"],
        [index + 1, 1],
      ]);
    },
  );
});
