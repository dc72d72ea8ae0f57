import { defineSystem, mixColours, Name, packColour, Random, sin, type World } from "tickloom";
import { Battle, HAZARDS, type Weather } from "tickloom/components/battle";
import { Camera, Frames, Rectangle, Sprite } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";
import { diceOf, mote } from "./motes.ts";
import { ShownField, ShownSide, Speck, shownBattle, Telling, Trap } from "./parts.ts";
import { facingOf, frameOf, GROUND, type Ink, LAYER, spotOf, TERRAIN_INKS } from "./style.ts";

/** The box in which specks wrap around. */
const SKY = { width: 1100, height: 620 };
const SPECKS = 110;

interface Climate extends Ink {
  /** Laid over the backdrop. */
  readonly wash: string;
  readonly size: number;
  readonly angle: number;
  readonly speedX: number;
  readonly speedY: number;
}

const CLIMATES: Record<keyof typeof Weather, Climate> = {
  // Fireflies.
  none: {
    mark: "glow",
    tint: "#ffe9a866",
    wash: "#26265900",
    size: 5,
    angle: 0,
    speedX: 5,
    speedY: 7,
  },
  sun: {
    mark: "star",
    tint: "#fff0b0",
    wash: "#ffa53c55",
    size: 11,
    angle: 0,
    speedX: 8,
    speedY: 26,
  },
  rain: {
    mark: "streak",
    tint: "#bfe0ff",
    wash: "#14305e88",
    size: 36,
    angle: -0.24,
    speedX: -170,
    speedY: -700,
  },
  sand: {
    mark: "streak",
    tint: "#ffe0a0",
    wash: "#b9884a77",
    size: 30,
    angle: 1.45,
    speedX: 620,
    speedY: -75,
  },
  snow: {
    mark: "flake",
    tint: "#ffffff",
    wash: "#b4d4f555",
    size: 13,
    angle: 0.3,
    speedX: -26,
    speedY: -64,
  },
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

    const dice = new Random(1);
    for (let speck = 0; speck < SPECKS; speck++) {
      const place = { x: dice.float(), y: dice.float(), depth: dice.between(0.5, 1) };
      world.spawn("prop", Speck(place), Sprite({ layer: LAYER.weather }));
    }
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
    fade(world, room, field.reversed ? 0.3 : 0);
    if (field.reversed) world.get(room, Rotation).angle += 0.25 * world.deltaTime;
    const { hazards } = world.columns(ShownSide);
    const { side, hazard, layer } = world.columns(Trap);
    for (const id of world.query(Trap)) {
      fade(world, id, Number(hazards[side.get(id) * HAZARDS.length + hazard[id]] >= layer[id]));
    }
    field.quake = Math.max(0, field.quake - 26 * world.deltaTime);
    world.resource(Camera).x = field.quake * sin(world.tick * world.deltaTime * 70);
  },
});

function fade(world: World, id: number, wanted: number): void {
  const { opacity } = world.columns(Sprite);
  const most = 2 * world.deltaTime;
  opacity[id] += Math.max(-most, Math.min(most, wanted - opacity[id]));
}

function showWeather(world: World): void {
  const climate = CLIMATES[world.resource(ShownField).weather];
  const { colour } = world.columns(Rectangle);
  const wash = world.named("wash");
  colour[wash] = mixColours(
    colour[wash],
    packColour(climate.wash),
    Math.min(1, 5 * world.deltaTime),
  );

  const seconds = world.tick * world.deltaTime;
  const wrap = (share: number) => share - Math.floor(share) - 0.5;
  const frame = world.table(Frames).codeOf(frameOf(climate.mark));
  const tint = packColour(climate.tint);
  const wanted = world.resource(Telling).isOn ? 0.75 : 0;
  const speck = world.columns(Speck);
  const sprite = world.columns(Sprite);
  const { x, y } = world.columns(Position);
  const { angle } = world.columns(Rotation);
  for (const id of world.query(Speck)) {
    const depth = speck.depth[id];
    x[id] = SKY.width * wrap(speck.x[id] + (climate.speedX * depth * seconds) / SKY.width);
    y[id] = SKY.height * wrap(speck.y[id] + (climate.speedY * depth * seconds) / SKY.height);
    // Each new weather fades in.
    if (sprite.tint[id] !== tint) sprite.opacity[id] = 0;
    sprite.frame[id] = frame;
    sprite.tint[id] = tint;
    sprite.width[id] = climate.size * depth;
    angle[id] = climate.angle;
    fade(world, id, wanted * depth);
  }
}

function showTerrain(world: World): void {
  const { terrain } = world.resource(ShownField);
  const glow = world.named("terrain");
  fade(world, glow, terrain === "none" ? 0 : 0.7);
  if (terrain === "none" || !world.resource(Telling).isOn) return;
  const ink = TERRAIN_INKS[terrain];
  world.set(glow, Sprite, { tint: ink.tint });
  if (world.tick % Math.max(1, world.ticksIn(0.12)) !== 0) return;
  const dice = diceOf(world, glow);
  const at = { x: dice.between(-280, 280), y: GROUND + dice.between(-36, 24) };
  mote(world, ink, at, dice.between(10, 18), {
    seconds: 1.4,
    speedY: 22,
    spin: dice.between(-1, 1),
  });
}
