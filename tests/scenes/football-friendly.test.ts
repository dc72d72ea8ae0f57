import { createEngine, type Engine } from "tickloom";
import { Decision, Finished, Human, Match, Player } from "tickloom/components/football";
import { Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { nodeHost as host } from "tickloom/io/node";
import { expect, test } from "vitest";
import { Entrant } from "../../scenes/football/friendly/lobby.ts";
import { Marker } from "../../scenes/football/look/markers.ts";

async function open(name: string, absent: number[] = []) {
  const engine = await createEngine(`scenes/football/${name}.scene.json`, { host });
  for (const seat of absent) engine.controls.player(seat).leave();
  engine.step();
  return engine;
}

const peopleIn = ({ world }: Engine) =>
  Array.from(world.query(Human), (id) => world.read(id, Human));
const sidesIn = (engine: Engine) => peopleIn(engine).map(({ seat, side }) => `${seat} ${side}`);

test("people pick sides, and the match starts once all are ready", async () => {
  const engine = await open("lobby", [3, 4]);
  const [one, two] = [1, 2].map((seat) => engine.controls.player(seat));
  two.tap("ArrowLeft");
  one.tap("pass");
  await engine.advance(300);
  const { world } = engine;
  expect(Array.from(world.query(Entrant), (id) => world.read(id, Entrant))).toEqual([
    { seat: 1, side: "west", isReady: true },
    { seat: 2, side: "west", isReady: false },
  ]);
  two.tap("pass");
  await engine.advance(110);
  expect(sidesIn(engine)).toEqual(["1 west", "2 west"]);
  engine.controls.player(4).join();
  engine.step();
  expect(sidesIn(engine)).toEqual(["1 west", "2 west", "4 east"]);
});

test("each person steers a player of their own side, under their own tag", async () => {
  const engine = await open("friendly");
  const { world } = engine;
  expect(peopleIn(engine).filter(({ player }) => player)).toHaveLength(4);
  const passers = new Set();
  for (let tick = 0; tick < 1500; tick++) {
    for (const { seat, side } of peopleIn(engine)) {
      const controls = engine.controls.player(seat);
      controls.set("moveX", side === "west" ? 1 : -1);
      controls.set("pass", Number(tick % 40 === 10 * (seat - 1)));
    }
    engine.step();
    const people = peopleIn(engine).filter(({ player }) => player);
    expect(new Set(people.map(({ player }) => player)).size).toBe(people.length);
    for (const { seat, side, player } of people) {
      expect(world.get(player, Player).side).toBe(side);
      if (world.get(player, Decision).intent === "pass") passers.add(seat);
    }
  }
  expect(passers.size).toBe(4);
  const tags = [...world.query(Marker, Text)];
  expect(tags.map((id) => [world.read(id, Text).value, world.read(id, Position).x])).toEqual(
    peopleIn(engine).map(({ seat, player }) => [`P${seat}`, world.read(player, Position).x]),
  );
});

test("the computer takes over from a person who leaves", async () => {
  const engine = await open("friendly", [3, 4]);
  const { world } = engine;
  const state = () => world.read(world.only(Match), Match);
  engine.step(105);
  const { seat, player } = peopleIn(engine).find(({ player }) => player === state().carrier);
  expect(world.get(player, Decision).intent).toBe("run");
  engine.controls.player(seat).leave();
  engine.step(150);
  expect([peopleIn(engine).length, world.query(Marker).length]).toEqual([1, 3]);
  expect(state().kicker).not.toBe(0);
});

test("after full time, a pass leads back to the lobby", async () => {
  const engine = await open("friendly", [2, 3, 4]);
  engine.edit((world) => world.set(world.only(Match), Match, { ticksPlayed: 7499 }));
  engine.step();
  engine.controls.tap("pass");
  await engine.advance(100);
  expect(engine.world.query(Finished)).toHaveLength(1);
  engine.controls.tap("pass");
  await engine.advance(3);
  expect(engine.world.query(Entrant)).toHaveLength(1);
});
