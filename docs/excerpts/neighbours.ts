import {
  defineComponent,
  defineEach,
  definePlugin,
  defineResource,
  entity,
  f32,
  type Neighbour,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";

export const Turret = defineComponent("Turret", { target: entity() });
export const Raider = defineComponent("Raider");
export const IsCloaked = defineComponent("IsCloaked");
export const Radar = defineResource("Radar", { range: f32(50) });

const align = defineEach({
  name: "align",
  components: { position: Position, velocity: Velocity },
  neighbours: { at: Position, within: 16, components: { velocity: Velocity } },
  precision: "f32",
  run({ velocity }, { neighbours }) {
    const sum = { count: 0, x: 0, y: 0 };
    for (const other of neighbours) {
      sum.count++;
      sum.x += other.velocity.x;
      sum.y += other.velocity.y;
    }
    if (sum.count === 0) return;
    velocity.x += (sum.x / sum.count - velocity.x) * 0.05;
    velocity.y += (sum.y / sum.count - velocity.y) * 0.05;
  },
});

const aim = defineEach({
  name: "aim",
  components: { turret: Turret },
  neighbours: {
    at: Position,
    within: (world) => world.resource(Radar).range,
    components: { raider: Raider },
    without: [IsCloaked],
  },
  run({ turret }, { neighbours }) {
    let nearest: Neighbour | undefined;
    for (const other of neighbours) {
      if (!nearest || other.distanceSquared < nearest.distanceSquared) nearest = other;
    }
    turret.target = nearest ? nearest.id : 0;
  },
});

export const raids = definePlugin({
  name: "raids",
  components: [Position, Velocity, Turret, Raider, IsCloaked],
  resources: [Radar],
  update: [align, aim],
});
