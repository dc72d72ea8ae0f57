import {
  defineComponent,
  defineEvent,
  definePlugin,
  defineResource,
  defineSystem,
  entity,
  f32,
  hypot,
  i16,
  u8,
  u16,
  type World,
  watch,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { collision } from "tickloom/systems/collision";

export const Waypoint = defineComponent("Waypoint", { next: entity() });
export const Enemy = defineComponent("Enemy", { health: i16(3), speed: f32(70), goal: entity() });
export const Player = defineResource("Player", { gold: u16(100), lives: u8(5), kills: u16() });

export const EnemyDue = defineEvent("EnemyDue");
export const Escaped = defineEvent("Escaped");

export const isPlaying = (world: World) => world.resource(Player).lives > 0;

const walk = defineSystem({
  name: "walk",
  when: isPlaying,
  run(world) {
    for (const id of world.query(Enemy, Position)) {
      const enemy = world.get(id, Enemy);
      if (enemy.goal === 0) {
        world.despawn(id);
        world.emit(Escaped);
        continue;
      }
      const at = world.get(id, Position);
      const goal = world.get(enemy.goal, Position);
      const distance = hypot(goal.x - at.x, goal.y - at.y);
      const step = enemy.speed * world.deltaTime;
      if (distance > step) {
        at.x += ((goal.x - at.x) / distance) * step;
        at.y += ((goal.y - at.y) / distance) * step;
      } else enemy.goal = world.get(enemy.goal, Waypoint).next;
    }
  },
});

const begin = defineSystem({ name: "begin", run: (world) => world.emit(EnemyDue) });

const sendEnemy = watch(EnemyDue, (world) => {
  if (!isPlaying(world)) return;
  const gate = world.named("gate");
  const health = 3 + Math.floor(world.resource(Player).kills / 4);
  world.spawn("enemy", Position(world.read(gate, Position)), Enemy({ goal: gate, health }));
  world.after(world.ticksIn(1.5), EnemyDue);
});

const loseLife = watch(Escaped, (world) => {
  if (isPlaying(world)) world.resource(Player).lives--;
});

export const enemies = definePlugin({
  name: "enemies",
  requires: [collision],
  components: [Waypoint, Enemy],
  resources: [Player],
  events: [EnemyDue, Escaped],
  watchers: [sendEnemy, loseLife],
  setup: [begin],
  update: [walk],
});
