import {
  defineEffectLog,
  defineEvent,
  definePlugin,
  f32,
  secondsSince,
  type World,
  watch,
} from "tickloom";

export const Splashed = defineEvent("Splashed", { x: f32(), y: f32() });

const Ripples = defineEffectLog<{ x: number; y: number }>("ripples");

export const ripples = definePlugin({
  name: "ripples",
  events: [Splashed],
  stateParts: [Ripples],
  watchers: [
    watch(Splashed, (world, { x, y }) => world.part(Ripples).add(2, { x, y }), {
      presentation: true,
    }),
  ],
});

export function circlesToDraw(world: World, alpha: number) {
  return world
    .part(Ripples)
    .current()
    .map(({ tick, values }) => ({ ...values, radius: 30 * secondsSince(world, tick, alpha) }));
}
