import { defineComponent, definePlugin, defineSystem } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Circle } from "tickloom/components/graphics";
import { Position, Velocity } from "tickloom/components/motion";
import { collision, watchContact } from "tickloom/systems/collision";

const IsPeg = defineComponent("IsPeg");
const IsDrain = defineComponent("IsDrain");
const IsPaddle = defineComponent("IsPaddle");

const flashPeg = watchContact(Body, IsPeg, (world, _, peg) => {
  world.set(peg, Circle, { outline: 10 });
});

const refill = watchContact(Body, IsDrain, (world, ball) => {
  world.set(ball, Position, { x: world.random.between(-340, 340), y: 290 });
  world.set(ball, Velocity, { x: 0, y: 0 });
});

const dimPegs = defineSystem({
  name: "dimPegs",
  run(world) {
    const { outline } = world.columns(Circle);
    for (const id of world.query(IsPeg)) outline[id] = Math.max(0, outline[id] - 0.3);
  },
});

const turnPaddle = defineSystem({
  name: "turnPaddle",
  run(world) {
    const paddle = world.only(IsPaddle);
    const { x } = world.get(paddle, Position);
    if (Math.abs(x) > 240) world.set(paddle, Velocity, { x: -Math.sign(x) * 160 });
  },
});

export const pegboard = definePlugin({
  name: "pegboard",
  requires: [collision],
  components: [IsPeg, IsDrain, IsPaddle],
  watchers: [flashPeg, refill],
  update: [dimPegs, turnPaddle],
});
