import { type Engine, restore, Snapshot } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Lift, Run } from "../../scenes/platformer/parts.ts";

/** What a player's hands do for a fifth of a second. */
export type Move = readonly [way: number, jump: number];
export const TICKS_PER_MOVE = 12;

const MOVES: Move[] = [
  [1, 0],
  [1, 1],
  [0, 0],
  [0, 1],
  [-1, 0],
];

export function perform(engine: Engine, [way, jump]: Move) {
  engine.controls.set("move", way);
  engine.controls.set("jump", jump);
  engine.step(TICKS_PER_MOVE);
}

/** Finds a way to the flag with no fall: it always goes on from the furthest point, and rewinds. */
export function findRoute(engine: Engine): Move[] {
  const { world } = engine;
  const hero = world.named("hero");
  const visits = new Map<string, number>();
  const open = [{ promise: 0, route: [] as Move[], state: new Snapshot(world) }];
  for (let tries = 0; tries < 3000 && open.length > 0; tries++) {
    const [{ route, state }] = open.sort((a, b) => b.promise - a.promise).splice(0, 1);
    for (const move of MOVES) {
      engine.controls.releaseAll();
      restore(engine, state);
      perform(engine, move);
      const { isOver, falls } = world.resource(Run);
      if (falls > 0) continue;
      if (isOver) return [...route, move];
      const { x, y } = world.read(hero, Position);
      const { onFloor, floor } = world.read(hero, Body);
      // To wait on a lift is to get somewhere.
      const moment = onFloor && world.has(floor, Lift) ? route.length : 0;
      const spot = [Math.round(x / 16), Math.round(y / 16), onFloor, moment].join();
      const seen = visits.get(spot) ?? 0;
      visits.set(spot, seen + 1);
      open.push({ promise: x + y - 8 * seen, route: [...route, move], state: new Snapshot(world) });
    }
  }
  throw new Error("The flag cannot be reached.");
}
