import { defineComponent, definePlugin, defineSystem, f32, hypot, u8 } from "tickloom";
import { Circle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { Trail } from "tickloom/components/trails";

const COLOURS = [
  "#ffd966",
  "#ff8fc7",
  "#5fd0e8",
  "#8be38b",
  "#ff9d5c",
  "#b9a2ff",
  "#f2f2f2",
  "#ff6b6b",
];
/** Units a tick. */
const SPEED = 5;
/** Within this many units of the pointer it slows, so that it comes to rest there. */
const ARRIVAL = 40;
const EDGE = { x: 430, y: 280 };

const Comet = defineComponent("Comet", { player: u8(), speedX: f32(), speedY: f32() });

const comeAndGo = defineSystem({
  name: "comeAndGo",
  run(world) {
    for (const player of world.input.players) {
      if (player.joined) world.spawn("comet", Comet({ player: player.number }));
    }
    for (const id of world.query(Comet)) {
      if (world.input.player(world.get(id, Comet).player).left) world.despawn(id);
    }
  },
});

const dress = defineSystem({
  name: "dress",
  run(world) {
    for (const id of world.query(Comet)) {
      const { player } = world.get(id, Comet);
      if (!world.input.player(player).joined) continue;
      world.set(id, Position, { x: (player % 2 === 1 ? -40 : 40) * player });
      world.set(id, Circle, { colour: COLOURS[player - 1] });
      world.set(id, Trail, { tint: COLOURS[player - 1] });
      world.set(id, Text, { value: String(player) });
    }
  },
});

const fly = defineSystem({
  name: "fly",
  run(world) {
    for (const id of world.query(Comet)) {
      const comet = world.get(id, Comet);
      const at = world.get(id, Position);
      const player = world.input.player(comet.player);
      const x = player.held("drag") ? (player.pointer.x - at.x) / ARRIVAL : player.axis("across");
      const y = player.held("drag") ? (player.pointer.y - at.y) / ARRIVAL : player.axis("along");
      const push = (player.pressed("dash") ? 30 * SPEED : SPEED) / Math.max(1, hypot(x, y));
      comet.speedX += (x * push - comet.speedX) / 10;
      comet.speedY += (y * push - comet.speedY) / 10;
      at.x = Math.max(-EDGE.x, Math.min(EDGE.x, at.x + comet.speedX));
      at.y = Math.max(-EDGE.y, Math.min(EDGE.y, at.y + comet.speedY));
    }
  },
});

export const comets = definePlugin({
  name: "comets",
  components: [Comet],
  update: [comeAndGo, dress, fly],
});
