import type { World } from "tickloom";
import {
  Action,
  Finished,
  Human,
  Match,
  MatchRules,
  Movement,
  Pitch,
  PitchPosition,
  Player,
  Side,
} from "tickloom/components/football";
import { defineEnvironment } from "tickloom/io/environments";

const FOOTBALLERS = 12;
/** How many numbers come before the footballers' places. */
const HEADLINES = 11;

/**
 * A friendly for four agents: the first and third play for West, the others for East. Each sees and
 * steers as if its side attacked to the right, so one policy can play for both.
 */
export default defineEnvironment({
  scene: "./friendly.scene.json",
  agents: 4,
  observation: { size: HEADLINES + 2 * FOOTBALLERS },
  observe(world, into, seat) {
    const { side, player: me } = personIn(world, seat);
    const id = world.only(Match);
    const match = world.read(id, Match);
    const rules = world.read(id, MatchRules);
    const { x, y } = world.columns(PitchPosition);
    const forward = forwardOf(side);
    const scale = forward / (world.read(id, Pitch).length / 2);
    // An agent has no footballer while it waits for one to be free.
    const origin = me || match.ball;
    const roll = world.read(match.ball, Movement);
    into.set([
      x[origin] * scale,
      y[origin] * scale,
      (x[match.ball] - x[origin]) * scale,
      (y[match.ball] - y[origin]) * scale,
      (forward * roll.x * roll.speed) / rules.shotSpeed,
      (forward * roll.y * roll.speed) / rules.shotSpeed,
      Number(me !== 0 && match.carrier === me),
      Number(me === 0 || world.read(me, Action).act === "stopped"),
      match.possession === side ? 1 : -1,
      leadOf(world, seat),
      match.ticksPlayed / world.ticksIn(rules.seconds),
    ]);

    // Teammates and then opponents, each in the order of their shirts.
    const sides = world.columns(Player).side;
    const next = [HEADLINES, HEADLINES + FOOTBALLERS];
    for (const other of world.query(Player)) {
      const team = sides[other] === Side[side] ? 0 : 1;
      into[next[team]++] = (x[other] - x[origin]) * scale;
      into[next[team]++] = (y[other] - y[origin]) * scale;
    }
  },

  // The stick's two axes, and the buttons to pass and to shoot, which are down above 0.
  actions: { low: [-1, -1, -1, -1], high: [1, 1, 1, 1] },
  act(agent, [along, across, pass, shoot], world) {
    const forward = forwardOf(personIn(world, agent.player).side);
    agent.set("moveX", forward * along);
    agent.set("moveY", forward * across);
    agent.set("pass", Number(pass > 0));
    agent.set("shoot", Number(shoot > 0));
  },
  ticksPerStep: 5,

  // The first tick gives each seat its side.
  isReady: (world) => world.query(Human).length > 0,
  score: leadOf,
  isOver: (world) => world.query(Finished).length > 0,
});

function personIn(world: World, seat: number) {
  const seats = world.columns(Human).seat;
  const id = world.query(Human).find((id) => seats[id] === seat);
  if (id === undefined) throw new Error(`Player ${seat} has not joined the match.`);
  return world.read(id, Human);
}

function forwardOf(side: keyof typeof Side): number {
  return side === "west" ? 1 : -1;
}

/** In goals. */
function leadOf(world: World, seat: number): number {
  const { goals } = world.read(world.only(Match), Match);
  const us = Side[personIn(world, seat).side];
  return goals[us] - goals[1 - us];
}
