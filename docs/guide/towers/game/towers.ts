import {
  atan2,
  cos,
  defineBehaviour,
  defineComponent,
  defineEach,
  defineEvent,
  definePlugin,
  entity,
  f32,
  sin,
} from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Velocity } from "tickloom/components/motion";
import { nearest, watchContact } from "tickloom/systems/collision";
import { Enemy, enemies, isPlaying, Player } from "./enemies.ts";

export const Shot = defineComponent("Shot", { secondsLeft: f32(0.4) });
export const Killed = defineEvent("Killed");

/** Units a second. */
const SHOT_SPEED = 700;

export const Tower = defineBehaviour("Tower", {
  fields: { range: f32(140), reload: f32(0.6), wait: f32(), barrel: entity() },
  onUpdate({ world }, id, self) {
    self.wait -= world.deltaTime;
    const at = world.read(id, Position);
    const target = nearest(world, at, { with: Enemy, within: self.range });
    if (target === 0 || !isPlaying(world)) return;

    const aim = world.read(target, Position);
    const angle = atan2(aim.y - at.y, aim.x - at.x);
    world.get(self.barrel, Parent).angle = angle;
    if (self.wait > 0) return;

    self.wait = self.reload;
    const velocity = { x: SHOT_SPEED * cos(angle), y: SHOT_SPEED * sin(angle) };
    world.spawn("shot", Position(at), Velocity(velocity));
  },
});

const hit = watchContact(Shot, Enemy, (world, shot, id) => {
  world.despawn(shot);
  const enemy = world.get(id, Enemy);
  enemy.health--;
  if (enemy.health > 0) return;
  world.despawn(id);
  const player = world.resource(Player);
  player.gold += 10;
  player.kills++;
  world.emit(Killed);
});

const expire = defineEach({
  name: "expire",
  components: { shot: Shot },
  run({ shot }, { deltaTime, despawn }) {
    shot.secondsLeft -= deltaTime;
    if (shot.secondsLeft <= 0) despawn();
  },
});

export const towers = definePlugin({
  name: "towers",
  requires: [enemies],
  components: [Tower, Shot],
  events: [Killed],
  watchers: [hit],
  update: [expire],
});
