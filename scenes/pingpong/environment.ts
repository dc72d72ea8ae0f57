import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Racket } from "tickloom/components/pingpong";
import { defineEnvironment } from "tickloom/io/environments";
import { Match } from "./match.ts";
import { Ring } from "./ring.ts";

const RINGS = 3;
/** Lengths and speeds are divided by these, so that a learner gets numbers of about 1. */
const HALF_COURT = 50;
const FAST = 100;

export default defineEnvironment({
  scene: "./game.scene.json",
  observation: { size: 8 + 2 * RINGS },
  observe(world, into) {
    const racket = world.only(Racket);
    const middle = world.read(racket, Position).x + world.read(racket, Racket).width / 2;
    into[0] = middle / HALF_COURT;
    into[1] = world.read(racket, Velocity).x / FAST;
    into[2] = world.read(Match).level / 10;
    for (const ball of world.query(Ball)) {
      const at = world.read(ball, Position);
      const velocity = world.read(ball, Velocity);
      into[3] = 1;
      into[4] = (at.x - middle) / HALF_COURT;
      into[5] = at.y / HALF_COURT;
      into[6] = velocity.x / FAST;
      into[7] = velocity.y / FAST;
    }
    let next = 8;
    for (const ring of world.query(Ring)) {
      const at = world.read(ring, Position);
      into[next++] = (at.x - middle) / HALF_COURT;
      into[next++] = at.y / HALF_COURT;
    }
  },
  // Left, stay or right.
  actions: { choices: 3 },
  act: (agent, action) => agent.set("move", action[0] - 1),
  ticksPerStep: 4,
  score: (world) => world.read(Match).score,
  begin: (agent) => agent.tap("start"),
  isOver: (world) => world.read(Match).phase === "over",
  // Two minutes of play.
  maxSteps: 1800,
});
