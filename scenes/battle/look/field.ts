import { defineSystem, Name, packColour, type World } from "tickloom";
import { Battle, HAZARDS, type Weather } from "tickloom/components/battle";
import { Rectangle, Sprite } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";
import { Emitter } from "tickloom/components/particles";
import { isTweening, tween } from "tickloom/systems/tweens";
import { fadeTo, scatter } from "./flourishes.ts";
import { ShownField, ShownSide, shownBattle, Telling, Trap } from "./parts.ts";
import { facingOf, frameOf, GROUND, LAYER, spotOf, TERRAIN_INKS } from "./style.ts";

/** The colour that is laid over the backdrop, and the particles in the air. */
const CLIMATES: Record<keyof typeof Weather, { wash: string; effect: string }> = {
  none: { wash: "#26265900", effect: "fireflies" },
  sun: { wash: "#ffa53c55", effect: "sunbeams" },
  rain: { wash: "#14305e88", effect: "rain" },
  sand: { wash: "#b9884a77", effect: "sand" },
  snow: { wash: "#b4d4f555", effect: "snow" },
};

/** By hazard, for each layer: where it lies, toward the foe and up from a side's spot. */
const TRAPS = {
  shards: [{ forward: -108, up: 2, width: 54 }],
  caltrops: [
    { forward: 76, up: -16, width: 32 },
    { forward: -62, up: -18, width: 32 },
    { forward: 8, up: -26, width: 32 },
  ],
  barbs: [
    { forward: 108, up: 2, width: 32 },
    { forward: 42, up: -24, width: 32 },
  ],
  web: [{ forward: 0, up: -2, width: 260, height: 76, layer: LAYER.shadow }],
};

export const layField = defineSystem({
  name: "layField",
  when: (world) => shownBattle(world) !== 0,
  run(world) {
    const named = (value: string) => Name({ value });
    const wash = { width: 4000, height: 4000, colour: CLIMATES.none.wash, layer: LAYER.ground };
    world.spawn(named("wash"), Position({}), Rectangle(wash));
    const glow = { frame: frameOf("glow"), width: 760, height: 160, layer: LAYER.ground };
    world.spawn("prop", named("terrain"), Position({ y: GROUND }), Sprite(glow));
    const dial = { frame: frameOf("web"), width: 720, tint: "#f58fd0", layer: LAYER.ground };
    world.spawn("prop", named("room"), Sprite(dial));

    for (const [index, side] of world.read(shownBattle(world), Battle).sides.entries()) {
      const { x, y } = spotOf(index);
      for (const [hazard, name] of HAZARDS.entries()) {
        for (const [below, { forward, up, ...size }] of TRAPS[name].entries()) {
          world.spawn(
            "prop",
            Trap({ side, hazard, layer: below + 1 }),
            Position({ x: x + forward * facingOf(index), y: y + up }),
            Sprite({ frame: frameOf(name), layer: LAYER.front, ...size }),
          );
        }
      }
    }
  },
});

export const showField = defineSystem({
  name: "showField",
  run(world) {
    // An empty arena has nothing to animate.
    if (shownBattle(world) === 0) return world.waitForInput();
    showWeather(world);
    showTerrain(world);
    const field = world.resource(ShownField);
    const room = world.named("room");
    fadeTo(world, room, field.reversed ? 0.3 : 0);
    if (field.reversed) world.get(room, Rotation).angle += 0.25 * world.deltaTime;
    const { hazards } = world.columns(ShownSide);
    const { side, hazard, layer } = world.columns(Trap);
    for (const id of world.query(Trap)) {
      fadeTo(world, id, Number(hazards[side.get(id) * HAZARDS.length + hazard[id]] >= layer[id]));
    }
  },
});

function showWeather(world: World): void {
  const { wash: colour, effect } = CLIMATES[world.resource(ShownField).weather];
  const wash = world.named("wash");
  if (world.columns(Rectangle).colour[wash] !== packColour(colour) && !isTweening(world, wash)) {
    tween(world, wash, { to: Rectangle({ colour }), seconds: 0.6 });
  }
  if (!world.has(wash, Emitter)) world.add(wash, Emitter);
  world.set(wash, Emitter, { effect, strength: Number(world.resource(Telling).isOn) });
}

function showTerrain(world: World): void {
  const { terrain } = world.resource(ShownField);
  const glow = world.named("terrain");
  fadeTo(world, glow, terrain === "none" ? 0 : 0.7);
  if (terrain === "none" || !world.resource(Telling).isOn) return;
  const ink = TERRAIN_INKS[terrain];
  world.set(glow, Sprite, { tint: ink.tint });
  if (world.tick % Math.max(1, world.ticksIn(0.12)) !== 0) return;
  scatter(world, "terrain", ink, { y: GROUND - 6 });
}
