import { definePlugin, defineSystem, readScene } from "tickloom";
import { expect, test } from "vitest";
import { Room } from "./support.ts";

const SECONDS = 10;

/** Two players whose pointers never rest. `clicks` has, by tick, where the first one's world saw them press. */
async function aimingRoom(link) {
  const clicks = new Map();
  const note = defineSystem({
    name: "note",
    run({ input, tick }) {
      const { x, y } = input.player(1).pointer;
      if (input.player(1).pressed("fire")) clicks.set(tick, { x, y });
    },
  });
  const plugins = [definePlugin({ name: "aim", update: [note] })];
  const input = { fire: ["Pointer"] };
  const scene = await readScene({ players: 2, plugins, input, entities: [] });
  const room = await Room.playing({ read: () => scene, seed: 1, ...link });
  let moves = 0;
  const place = () => ({ x: moves + 0.5, y: -moves });
  const aim = ({ engine }) => {
    moves++;
    engine.controls.movePointer(place().x, place().y);
  };
  await room.play(3000, aim);
  return { room, aim, place, clicks };
}

test.each([
  { latency: 150, jitter: 30, loss: 0.1 },
  { latency: 250, jitter: 50, loss: 0.2, session: { window: 20 } },
])("a pointer that never rests keeps the pace, within 3 kB a second: %j", async (link) => {
  const { room, aim } = await aimingRoom(link);
  const [{ engine, session }] = room.machines;
  const from = engine.tick;
  for (let second = 0; second < SECONDS; second++) {
    const before = session.bytesSent;
    await room.play(1000, aim);
    expect(session.bytesSent - before).toBeLessThanOrEqual(3000);
  }
  expect((engine.tick - from) / SECONDS).toBeGreaterThan(56);
});

test("over a congested link, each click lands where it was made, and the last move arrives", async () => {
  const { room, aim, place, clicks } = await aimingRoom({ latency: 150 });
  const [first, second] = room.machines;
  const made = [];
  let frame = 0;
  let last = place();
  await room.play(2000, (machine) => {
    aim(machine);
    if (machine !== first) return;
    last = place();
    if (++frame % 7 !== 0) return;
    first.engine.controls.tap("Pointer");
    made.push(last);
  });
  await room.play(1000);
  expect([...clicks.values()]).toEqual(made);
  expect(second.engine.input.player(1).pointer).toMatchObject(last);
});

test("over a short link, every move has its tick", async () => {
  const { room, aim } = await aimingRoom({ latency: 15 });
  const seen = new Set();
  await room.play(1000, (machine) => {
    aim(machine);
    if (machine === room.machines[0]) seen.add(machine.engine.input.player(1).pointer.x);
  });
  expect(seen.size).toBe(60);
});
