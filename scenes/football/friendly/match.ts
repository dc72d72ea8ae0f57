import { definePlugin, defineResource, defineSystem, u16 } from "tickloom";
import { Action, Finished, Human, Match, MatchRules, Player } from "tickloom/components/football";
import { footballLook } from "../look/index.ts";
import { markPerson } from "../look/markers.ts";
import { sideOf } from "./sides.ts";

/** So that a last, desperate press does not take the result away. */
export const RESULT_SECONDS = 1.5;

/** Ticks since full time, up to the moment that people may go on. */
export const Result = defineResource("Result", { ticksShown: u16() });

/** People get the same moment to find themselves as they do after a goal. */
const awaitWhistle = defineSystem({
  name: "awaitWhistle",
  // After the first tick, in which each is given a player.
  when: (world) => world.get(world.only(Match), Match).ticksPlayed === 1,
  run(world) {
    const ticks = world.get(world.only(Match), MatchRules).stoppedAfterGoal;
    for (const id of world.query(Player)) world.set(id, Action, { act: "stopped", ticks });
  },
});

/** Whoever joins takes over from the computer, and it takes over from whoever leaves. */
const substitute = defineSystem({
  name: "substitute",
  run(world) {
    for (const id of world.query(Human)) {
      if (!world.input.player(world.get(id, Human).seat).isPresent) world.despawn(id);
    }
    for (const { number: seat, joined } of world.input.players) {
      if (!joined) continue;
      const others = Array.from(world.query(Human), (id) => world.get(id, Human).side);
      const side = sideOf(world, seat, others);
      markPerson(world, world.spawn(Human({ seat, side, match: world.only(Match) })));
    }
  },
});

const offerRematch = defineSystem({
  name: "offerRematch",
  when: (world) => world.query(Finished).length > 0,
  run(world) {
    const result = world.resource(Result);
    if (result.ticksShown < world.ticksIn(RESULT_SECONDS)) result.ticksShown++;
    else if (world.input.pressed("pass")) world.loadScene("./lobby.scene.json");
  },
});

/** A match that people may join and leave at any time. Nothing here knows whether they are online. */
export const footballFriendly = definePlugin({
  name: "footballFriendly",
  requires: [footballLook],
  resources: [Result],
  early: [substitute],
  late: [awaitWhistle, offerRematch],
});
