import {
  bool,
  defineComponent,
  definePlugin,
  defineResource,
  defineSystem,
  oneOf,
  u8,
  u16,
} from "tickloom";
import { Side } from "tickloom/components/football";
import { chooseSide, sideOf } from "./sides.ts";

/** Time to change one's mind, and for a friend to join. */
const COUNTDOWN_SECONDS = 2;
/** Of full tilt. */
const LEAN = 0.5;

/** A person in the lobby. */
export const Entrant = defineComponent("Entrant", {
  seat: u8(),
  side: oneOf(Side),
  isReady: bool(),
});

/** Ticks until the kick-off, or 0 while somebody is not ready. */
export const Countdown = defineResource("Countdown", { ticksLeft: u16() });

const admit = defineSystem({
  name: "admit",
  run(world) {
    for (const { number: seat, joined } of world.input.players) {
      if (!joined) continue;
      const others = Array.from(world.query(Entrant), (id) => world.get(id, Entrant).side);
      world.spawn(Entrant({ seat, side: sideOf(world, seat, others) }));
    }
  },
});

const choose = defineSystem({
  name: "choose",
  run(world) {
    for (const id of world.query(Entrant)) {
      const entrant = world.get(id, Entrant);
      const player = world.input.player(entrant.seat);
      const lean = player.axis("moveX");
      if (!player.isPresent) world.despawn(id);
      else if (player.pressed("shoot")) entrant.isReady = false;
      else if (player.pressed("pass")) entrant.isReady = true;
      else if (!entrant.isReady && Math.abs(lean) >= LEAN)
        entrant.side = lean < 0 ? "west" : "east";
    }
  },
});

const countDown = defineSystem({
  name: "countDown",
  run(world) {
    const entrants = Array.from(world.query(Entrant), (id) => world.read(id, Entrant));
    const countdown = world.resource(Countdown);
    if (entrants.length === 0 || entrants.some(({ isReady }) => !isReady)) countdown.ticksLeft = 0;
    else if (countdown.ticksLeft === 0) countdown.ticksLeft = world.ticksIn(COUNTDOWN_SECONDS);
    else if (--countdown.ticksLeft === 0) {
      for (const { seat, side } of entrants) chooseSide(world, seat, side);
      world.loadScene("./friendly.scene.json");
    }
  },
});

/** People pick a side with left and right. The match starts once all have pressed pass. */
export const footballLobby = definePlugin({
  name: "footballLobby",
  components: [Entrant],
  resources: [Countdown],
  update: [admit, choose, countDown],
});
