import {
  bool,
  defineComponent,
  defineEnum,
  defineEvent,
  definePlugin,
  defineSystem,
  entity,
  f32,
  hypot,
  list,
  oneOf,
  sin,
  text,
  u8,
  u32,
  type World,
  watch,
} from "tickloom";
import { ContactEnded, ContactStarted } from "tickloom/components/collision";
import { Sprite } from "tickloom/components/graphics";
import { LdtkData } from "tickloom/components/ldtk";
import { Lighting } from "tickloom/components/lights";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { collision } from "tickloom/systems/collision";
import { despawnForGood, intGridAt, ldtk, travelTo } from "tickloom/systems/ldtk";
import { lights } from "tickloom/systems/lights";

/** Pixels a second. */
const PACE = { grass: 70, path: 95 };
/** A value of the IntGrid layer "Ground". */
const PATH = 3;
const Stone = defineEnum(["ruby", "sapphire", "topaz"]);

/** It is a Traveller too, so all of this goes along from level to level. */
export const Fox = defineComponent("Fox", {
  gems: u8(),
  isCrowned: bool(),
  /** The words of the sign that it stands at. */
  reads: text(),
  /** When and where it came into this level. */
  cameAt: u32(),
  entryX: f32(),
  entryY: f32(),
});

// The entities' fields in LDtk set these.
const Gem = defineComponent("Gem", { stone: oneOf(Stone) });
const Beetle = defineComponent("Beetle", {
  pace: f32(),
  routeX: list(f32()),
  routeY: list(f32()),
  next: u8(),
});
const Stairs = defineComponent("Stairs", { destination: text() });
const Lever = defineComponent("Lever", { opens: list(entity()) });
const Sign = defineComponent("Sign", { says: text() });
const Gate = defineComponent("Gate", { price: u8() });
const IsCrown = defineComponent("IsCrown");

const Collected = defineEvent("Collected", { stone: oneOf(Stone), x: f32(), y: f32() });
const Opened = defineEvent("Opened");
const Nipped = defineEvent("Nipped");
const Crowned = defineEvent("Crowned");

const enterLevel = defineSystem({
  name: "enterLevel",
  run(world) {
    const fox = world.only(Fox);
    const { x, y } = world.read(fox, Position);
    world.set(fox, Fox, { cameAt: world.tick, entryX: x, entryY: y, reads: "" });
    const { ambient } = world.table(LdtkData).get("garden").properties;
    world.resource(Lighting).ambient = String(ambient);
  },
});

const walk = defineSystem({
  name: "walk",
  run(world) {
    const fox = world.only(Fox);
    const { x, y } = world.read(fox, Position);
    const pace = intGridAt(world, "Ground", x, y) === PATH ? PACE.path : PACE.grass;
    const [across, up] = [world.input.axis("across"), world.input.axis("up")];
    const push = hypot(across, up);
    const speed = pace / Math.max(1, push);
    world.set(fox, Velocity, { x: across * speed, y: up * speed });
    world.set(fox, Rotation, { angle: push > 0 ? 0.14 * sin(world.tick * 0.4) : 0 });
    if (across !== 0) world.set(fox, Sprite, { flipX: across < 0 });
  },
});

const patrol = defineSystem({
  name: "patrol",
  run(world) {
    for (const id of world.query(Beetle)) {
      const { pace, routeX, routeY, next } = world.read(id, Beetle);
      const at = world.get(id, Position);
      const [dx, dy] = [routeX[next] - at.x, routeY[next] - at.y];
      const share = Math.min(1, (pace * world.deltaTime) / hypot(dx, dy));
      at.x += dx * share;
      at.y += dy * share;
      if (share === 1) world.set(id, Beetle, { next: (next + 1) % routeX.length });
      world.set(id, Rotation, { angle: 0.1 * sin(world.tick * 0.5) });
    }
  },
});

function meet(world: World, id: number, other: number): void {
  const fox = world.get(id, Fox);
  if (world.has(other, Gem)) {
    fox.gems++;
    world.emit(Collected, { ...world.read(other, Gem), ...world.read(other, Position) });
    despawnForGood(world, other);
  } else if (world.has(other, Stairs)) {
    // It arrives on the other stairs, and must step off them first.
    if (world.tick > fox.cameAt + 1) travelTo(world, world.read(other, Stairs).destination);
  } else if (world.has(other, Lever)) {
    world.set(other, Sprite, { flipX: true });
    for (const fence of world.read(other, Lever).opens) if (fence !== 0) open(world, fence);
  } else if (world.has(other, Gate)) {
    if (fox.gems >= world.read(other, Gate).price) open(world, other);
  } else if (world.has(other, Sign)) {
    fox.reads = world.read(other, Sign).says;
  } else if (world.has(other, Beetle)) {
    world.set(id, Position, { x: fox.entryX, y: fox.entryY });
    fox.cameAt = world.tick;
    world.emit(Nipped);
  } else if (world.has(other, IsCrown) && !fox.isCrowned) {
    fox.isCrowned = true;
    world.emit(Crowned);
  }
}

function open(world: World, id: number): void {
  despawnForGood(world, id);
  world.emit(Opened);
}

const meetThings = watch(ContactStarted, (world, { a, b }) => {
  if (world.has(a, Fox)) meet(world, a, b);
  else if (world.has(b, Fox)) meet(world, b, a);
});

const leaveSigns = watch(ContactEnded, (world, { a, b }) => {
  const fox = world.only(Fox);
  if ((a === fox && world.has(b, Sign)) || (b === fox && world.has(a, Sign)))
    world.set(fox, Fox, { reads: "" });
});

export const garden = definePlugin({
  name: "garden",
  requires: [collision, ldtk, lights],
  components: [Fox, Gem, Beetle, Stairs, Lever, Sign, Gate, IsCrown],
  events: [Collected, Opened, Nipped, Crowned],
  watchers: [meetThings, leaveSigns],
  setup: [enterLevel],
  update: [walk, patrol],
});
