import {
  defineComponent,
  defineEach,
  defineEvent,
  definePlugin,
  defineResource,
  entity,
  f32,
  hypot,
  u16,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { grid, gridOf } from "tickloom/systems/grid";

export const Missile = defineComponent("Missile", { target: entity(), speed: f32(60) });
export const Hit = defineEvent("Hit", { target: entity(), damage: u16() });

const home = defineEach({
  name: "home",
  components: { missile: Missile, position: Position },
  run({ missile, position }, { deltaTime, has, read, random, emit, despawn }) {
    const { target } = missile;
    if (!has(target, Position)) return despawn();
    const goal = read(target, Position);
    const distance = hypot(goal.x - position.x, goal.y - position.y);
    const step = missile.speed * deltaTime;
    if (distance > step) {
      position.x += ((goal.x - position.x) / distance) * step;
      position.y += ((goal.y - position.y) / distance) * step;
    } else {
      emit(Hit, { target, damage: random() < 0.1 ? 20 : 10 });
      despawn();
    }
  },
});

export const missiles = definePlugin({
  name: "missiles",
  components: [Position, Missile],
  events: [Hit],
  update: [home],
});

export const Lair = defineResource("Lair", { column: u16(), row: u16() });
export const Hunter = defineComponent("Hunter", { column: u16(), row: u16(), scent: f32() });

const sniff = defineEach({
  name: "sniff",
  components: { hunter: Hunter },
  prepare(world) {
    const map = gridOf(world);
    return { steps: map.distancesToAny([world.read(Lair)]).steps, width: map.width };
  },
  run({ hunter }, _, { steps, width }) {
    hunter.scent = 1 / (1 + steps[hunter.row * width + hunter.column]);
  },
});

export const hunting = definePlugin({
  name: "hunting",
  requires: [grid],
  components: [Hunter],
  resources: [Lair],
  update: [sniff],
});

const move = defineEach({
  name: "move",
  components: { position: Position, velocity: Velocity },
  run({ position, velocity }, { deltaTime }) {
    position.x += velocity.x * deltaTime;
    position.y += velocity.y * deltaTime;
    if (position.y < 0) velocity.y = Math.abs(velocity.y);
  },
});

export const bouncing = definePlugin({
  name: "bouncing",
  components: [Position, Velocity],
  update: [move],
});
