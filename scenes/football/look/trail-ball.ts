import { defineSystem } from "tickloom";
import { Match } from "tickloom/components/football";
import { Trail, Trails } from "tickloom/components/trails";

/** A loose ball leaves a trail. In a grid it does not: each kick of a thousand would start one. */
export const trailBall = defineSystem({
  name: "trailBall",
  presentation: true,
  when: (world) => world.query(Match).length === 1 && world.table(Trails).has("ball"),
  run(world) {
    const { ball, carrier } = world.get(world.only(Match), Match);
    if (!world.has(ball, Trail)) world.add(ball, Trail, { effect: "ball" });
    world.get(ball, Trail).strength = carrier ? 0 : 1;
  },
});
