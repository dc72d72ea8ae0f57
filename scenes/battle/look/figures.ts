import { defineSystem, sin, type World } from "tickloom";
import { Battle, Creature, Side } from "tickloom/components/battle";
import { Sprite } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { isTweening, tween } from "tickloom/systems/tweens";
import { fadeTo, scatter } from "./flourishes.ts";
import { lookOf, ShownCreature, ShownSide, shownBattle, Telling } from "./parts.ts";
import { MOVEMENTS } from "./poses.ts";
import { facingOf, frameOf, heartOf, LAYER, STATUS_INKS, spotOf } from "./style.ts";

/** Of a creature's frame, the share that is below its feet. */
const FEET = 0.055;
/** Seconds for a bar to slide from full to empty. */
const SLIDE = 0.8;
const SECONDS_PER_SYMPTOM = 0.4;

export const dressCreatures = defineSystem({
  name: "dressCreatures",
  when: (world) => shownBattle(world) !== 0,
  run(world) {
    const battle = shownBattle(world);
    world.set(battle, Battle, { waits: false });
    world.resource(Telling).isOn = true;
    for (const [side, id] of world.read(battle, Battle).sides.entries()) {
      const shade = { frame: frameOf("glow"), tint: "#140f28", height: 40, layer: LAYER.shadow };
      const shadow = world.spawn("prop", Position(spotOf(side)), Sprite(shade));
      const shell = world.spawn(
        "prop",
        Position(heartOf(side)),
        Sprite({ width: 240, layer: LAYER.front }),
      );
      world.add(id, ShownSide, { shadow, shell });
      for (const creature of world.read(id, Side).team) if (creature !== 0) dress(world, creature);
    }
  },
});

export const poseCreatures = defineSystem({
  name: "poseCreatures",
  run(world) {
    const { hp, bar } = world.columns(ShownCreature);
    const { maxHp } = world.columns(Creature);
    for (const id of world.query(ShownCreature)) {
      if (bar[id] === hp[id] || isTweening(world, id)) continue;
      const seconds = (SLIDE * Math.abs(hp[id] - bar[id])) / maxHp[id];
      tween(world, id, { to: ShownCreature({ bar: hp[id] }), seconds });
    }
    for (const side of world.query(ShownSide)) {
      const { active, shadow, shell } = world.get(side, ShownSide);
      if (active === 0) continue;
      pose(world, active, shadow);
      showSymptoms(world, active, shell);
    }
  },
});

function dress(world: World, id: number): void {
  const { species, side, hp } = world.get(id, Creature);
  const { frame, size } = lookOf(world, species);
  world.add(id, ShownCreature, { hp, bar: hp });
  world.add(id, Position, spotOf(side));
  world.add(id, Rotation);
  world.add(id, Scale);
  world.add(id, Sprite, { frame, width: size, flipX: side === 1, pivotY: FEET, opacity: 0 });
}

function pose(world: World, id: number, shadow: number): void {
  const shown = world.get(id, ShownCreature);
  shown.posed += world.deltaTime;
  if (shown.posed >= MOVEMENTS[shown.pose].seconds) {
    shown.pose = MOVEMENTS[shown.pose].next;
    shown.posed = 0;
  }
  const { seconds, at } = MOVEMENTS[shown.pose];
  const { forward = 0, up = 0, lean = 0, squash = 0, opacity = 1 } = at(shown.posed / seconds);
  const { species, side } = world.get(id, Creature);
  const { hover, size } = lookOf(world, species);
  const pace = shown.status === "freeze" ? 0 : shown.status === "sleep" ? 1.4 : 3.2;
  const breath = sin(world.tick * world.deltaTime * pace + side * 2);
  const sway = shown.confused ? 0.09 * sin(world.tick * world.deltaTime * 5) : 0;
  const spot = spotOf(side);
  const x = spot.x + forward * facingOf(side);
  const height = up + hover * (1 + 0.3 * breath);
  const layer = LAYER.creature + Number(shown.pose === "lunge");
  world.set(id, Position, { x, y: spot.y + height });
  world.set(id, Rotation, { angle: sway - lean * facingOf(side) });
  world.set(id, Scale, { x: 1 + squash * 0.6 - 0.012 * breath, y: 1 - squash + 0.02 * breath });
  world.set(id, Sprite, { opacity, layer });
  world.set(shadow, Position, { x });
  world.set(shadow, Sprite, { width: size * 0.9 - height, opacity: 0.6 * opacity });
}

function showSymptoms(world: World, id: number, shell: number): void {
  const { status, confused, shielded, pose } = world.get(id, ShownCreature);
  const isHere = pose !== "away" && pose !== "leave" && pose !== "faint";
  const isCased = isHere && (shielded || status === "freeze");
  if (isCased)
    world.set(shell, Sprite, { frame: frameOf(shielded ? "shield" : "ice"), tint: "#b8f4ff" });
  fadeTo(world, shell, Number(isCased), 0.15);

  if (!isHere || !world.resource(Telling).isOn) return;
  if (world.tick % Math.max(1, world.ticksIn(SECONDS_PER_SYMPTOM)) !== 0) return;
  const { x, y } = heartOf(world.get(id, Creature).side);
  if (status !== "none") scatter(world, "symptom", STATUS_INKS[status], { x, y: y + 10 });
  if (confused) scatter(world, "daze", STATUS_INKS.confusion, { x: x - 50, y: y + 80 });
}
