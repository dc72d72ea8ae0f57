// Lights, and the shadows that they throw. All of it serves only the eye.

import {
  bool,
  colour,
  defineComponent,
  defineResource,
  defineTable,
  f32,
  i16,
  u8,
  u16,
  u32,
} from "tickloom";
import { ALL_LAYERS } from "tickloom/components/collision";
import { Images } from "tickloom/components/graphics";

const FOR_THE_EYE = { presentation: true };
const SHARE = { min: 0, max: 1 };

/** Shines from the entity's `Position`: all round, or in a cone that turns with its `Rotation`. */
export const Light = defineComponent(
  "Light",
  {
    colour: colour(),
    /** How far it reaches, in units. */
    radius: f32(200, { min: 0 }),
    /** At 1, a white light shows what is right beside it in its own colours. 0 puts it out. */
    strength: f32(1, { min: 0, max: 100 }),
    /** How it fades towards its radius: 0 not at all, 1 evenly, and more than that sooner. */
    falloff: f32(1.5, { min: 0, max: 16 }),
    /** The whole width of its beam, in radians. With 0 it shines all round. */
    cone: f32(0, { min: 0, max: 6.2832 }),
    /** Where the beam points: radians anticlockwise from the right, added to the entity's own angle. */
    angle: f32(),
    /** 0 gives the beam sharp sides, and 1 fades it from its middle line outward. */
    coneSoftness: f32(0.4, SHARE),
    /** The share of its strength that it may lose as it wavers. A candle's is about 0.2. */
    flicker: f32(0, SHARE),
    /** About how many times a second it wavers. */
    flickerRate: f32(7, { min: 0, max: 1000 }),
    /** `false` lets it shine through everything. */
    shadows: bool(true),
    /** The size of the flame, as a share of `radius`. A larger one blurs the edges of shadows more. */
    softness: f32(0.03, SHARE),
    /** How far it is above the picture, as a share of `radius`. A low light rakes across normal maps. */
    height: f32(0.2, { min: 0.001 }),
  },
  FOR_THE_EYE,
);

/** The light that is everywhere, and what is lit at all. What is `OnScreen` never is. */
export const Lighting = defineResource(
  "Lighting",
  {
    /** The light where no other reaches. White leaves the picture as it is, and black hides it. */
    ambient: colour("#33384d"),
    /** Layers below this one are not lit, such as a sky. The background then is not lit either. */
    lowestLayer: i16(-32768),
    /** Layers above this one are not lit, such as flames, sparks and labels. */
    highestLayer: i16(32767),
    /** Light is worked out at no more than this many points along the canvas's longer side. */
    resolution: u16(640, { min: 16, max: 4096 }),
    /** Multiplies the slopes in normal maps. 0 flattens them. */
    relief: f32(1, { min: 0, max: 16 }),
    /** For normal maps made for DirectX, in which green means facing down instead of up. */
    greenIsDown: bool(),
  },
  FOR_THE_EYE,
);

/** What throws shadows besides entities with `CastsShadow`, and how they look. */
export const Shadows = defineResource(
  "Shadows",
  {
    /** Solid colliders with `IsStatic` cast if they are on one of these `Collider.layers`. 0 is none. */
    colliders: u32(ALL_LAYERS),
    /** A grid's walls cast if they stop one of these kinds of mover, as in `Wall.blocks`. 0 is none. */
    walls: u8(255),
    /** For walls that are drawn thinner than their cells: the share of a cell left clear on each open side. */
    wallInset: f32(0, { min: 0, max: 0.49 }),
    /** How far light reaches into what it falls on, as a multiple of that thing's thickness. */
    depth: f32(1.5, { min: 0, max: 16 }),
    /** The share of a light that a shadow takes away. */
    opacity: f32(1, SHARE),
  },
  FOR_THE_EYE,
);

/** The entity's `Collider` throws a shadow, even if it moves, is a trigger or is on no layer. */
export const CastsShadow = defineComponent("CastsShadow", {}, FOR_THE_EYE);

/** Light passes through this static collider, or through all that are `partOf` this entity. */
export const CastsNoShadow = defineComponent("CastsNoShadow", {}, FOR_THE_EYE);

/** On an entity with a `Viewport`, such as a minimap: it shows the world with no light or dark. */
export const IsUnlit = defineComponent("IsUnlit", {}, FOR_THE_EYE);

/** A scene's `"normalMaps"`, each under the name of the image whose slopes it gives. */
export const NormalMaps = defineTable("NormalMaps", Images.row, FOR_THE_EYE);
