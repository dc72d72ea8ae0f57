import { bool, colour, defineComponent, defineEnum, defineResource, f32, oneOf } from "tickloom";

/**
 * How the camera's `width` by `height` meets a canvas of another shape:
 * - `contain` shows all of it, and more of the world along one axis;
 * - `cover` fills the canvas with it, and crops one axis;
 * - `letterbox` shows exactly it, between black bars;
 * - `none` draws one unit as one CSS pixel.
 */
export const Fit = defineEnum(["contain", "cover", "letterbox", "none"]);

/** Which part of the world is drawn. */
export const Camera = defineResource("Camera", {
  /** The point in the middle of the view. */
  x: f32(),
  y: f32(),
  /** 2 draws everything twice as large. */
  zoom: f32(1, { min: 1e-6 }),
  /** How much of the world is in view at a zoom of 1. */
  width: f32(960, { min: 1e-6 }),
  height: f32(540, { min: 1e-6 }),
  fit: oneOf(Fit),
  background: colour("#10131a"),
  /** The view's `width` by `height` is kept inside these limits. A missing side is open. */
  left: f32(-Infinity),
  right: f32(Infinity),
  bottom: f32(-Infinity),
  top: f32(Infinity),
  /** Radians, anticlockwise. The picture turns the other way. */
  angle: f32(),
  /** For pixel art: a unit takes a whole number of the screen's pixels, and things sit on whole units. */
  pixelPerfect: bool(),
});

/** The camera follows this entity. Of several, it follows the one with the lowest id. */
export const CameraTarget = defineComponent("CameraTarget", {
  /** Seconds that the camera trails a moving target by. */
  lag: f32(0, { min: 0 }),
  /** How far the target can stray from the middle of the view before the camera moves. */
  slackX: f32(0, { min: 0 }),
  slackY: f32(0, { min: 0 }),
  /** Looks at this offset from the target. */
  offsetX: f32(),
  offsetY: f32(),
});

/** A corner of the view, the middle of an edge, or the centre. */
export const Anchor = defineEnum([
  "topLeft",
  "top",
  "topRight",
  "left",
  "centre",
  "right",
  "bottomLeft",
  "bottom",
  "bottomRight",
]);

/**
 * Fixes an entity's drawables to the screen, over the whole world. Its Position is then an offset
 * from `anchor`, with y up, in the units that the camera has at a zoom of 1.
 */
export const OnScreen = defineComponent("OnScreen", {
  anchor: oneOf(Anchor, "centre"),
  /** Measures in CSS pixels instead, so that it keeps its size whatever the window's. */
  pixels: bool(),
});
