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
  u32,
  type World,
  watch,
} from "tickloom";
import { Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { effects, fadeIn, fadeOut, flashScreen, pop } from "tickloom/systems/effects";

const Jelly = defineComponent("Jelly", { health: i16(20) });
const Tally = defineResource("Tally", { burst: u32() });
const Struck = defineEvent("Struck", { jelly: entity(), damage: u8() });
const Regrown = defineEvent("Regrown", { x: f32(), y: f32() });

/** Ticks between the blows that fall by themselves. */
const BEAT = 20;
const REACH = 65;

const strike = defineSystem({
  name: "strike",
  run(world) {
    for (const jelly of targetsOf(world)) {
      const damage = 5 + Math.floor(world.random.between(0, 8));
      world.get(jelly, Jelly).health -= damage;
      world.emit(Struck, { jelly, damage });
    }
  },
});

const burst = watch(Struck, (world, { jelly }) => {
  if (!world.alive(jelly) || world.get(jelly, Jelly).health > 0) return;
  fadeOut(world, jelly, { scale: 1.7, y: 40, colour: "#fff", seconds: 0.6 });
  world.after(50, Regrown, world.read(jelly, Position));
  world.despawn(jelly);

  const count = ++world.resource(Tally).burst;
  world.set(world.named("tally"), Text, { value: `${count} burst` });
  pop(world, world.named("tally"));
  if (count % 10 === 0) flashScreen(world, { colour: "#ffc94d50" });
});

const regrow = watch(Regrown, (world, place) => {
  fadeIn(world, world.spawn("jelly", Position(place)), {
    scale: 0,
    ease: "backOut",
    seconds: 0.45,
  });
});

function targetsOf(world: World): number[] {
  const jellies = [...world.query(Jelly)];
  if (!world.input.pressed("strike")) {
    return world.tick % BEAT === 0 ? world.random.shuffle(jellies).slice(0, 1) : [];
  }
  const { pointer } = world.input;
  const { x, y } = world.columns(Position);
  return jellies.filter((id) => hypot(x[id] - pointer.x, y[id] - pointer.y) < REACH);
}

export const jellies = definePlugin({
  name: "jellies",
  requires: [effects],
  components: [Jelly],
  resources: [Tally],
  events: [Struck, Regrown],
  update: [strike],
  watchers: [burst, regrow],
});
