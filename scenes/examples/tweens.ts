import { defineEvent, definePlugin, defineSystem, entity, watch } from "tickloom";
import { Position, Scale } from "tickloom/components/motion";
import { tween, tweens } from "tickloom/systems/tweens";

const Arrived = defineEvent("Arrived", { entity: entity() });

const sendRing = defineSystem({
  name: "sendRing",
  when: (world) => world.input.pressed("send"),
  run(world) {
    const ring = world.named("ring");
    const { x, y } = world.input.pointer;
    tween(world, ring, { to: Position({ x, y }), seconds: 0.5, ease: "cubicOut", emit: Arrived });
  },
});

const wobble = watch(Arrived, (world, { entity }) => {
  const [from, to] = [Scale({ x: 1.5, y: 0.6 }), Scale({ x: 1, y: 1 })];
  tween(world, entity, { from, to, seconds: 0.8, ease: "elasticOut" });
});

export const ring = definePlugin({
  name: "ring",
  requires: [tweens],
  events: [Arrived],
  update: [sendRing],
  watchers: [wobble],
});
