import type { Component } from "tickloom";
import { Circle, Line, Rectangle, Sprite, Text } from "tickloom/components/graphics";
import { NineSlice } from "tickloom/components/nine-slice";
import { Polygon } from "tickloom/components/polygons";
import { RepeatingSprite } from "tickloom/components/repeating";

/** How a shader's `uv` lies on one kind of drawable, as GLSL in the names of that kind's own shaders. */
export interface Surface {
  /** The varying that says where on the drawable a pixel is. */
  readonly place: string;
  /** In the vertex shader: `place` at a `uv` of (0, 0), and what a whole `uv.x` and `uv.y` add to it. */
  readonly origin: string;
  readonly axes: string;
  /** In the vertex shader: the drawable's width and height in pixels. */
  readonly pixels: string;
  /** In the fragment shader: how much of the pixel lies in the drawable's box. */
  readonly cover: string;
  /** Whether it would repeat its edge past its box, where it should be clear. */
  readonly isClamped: boolean;
  /** In the fragment shader, before the plain one runs: takes off any fading that `cover` does. */
  readonly unfade?: string;
}

const BOX: Surface = {
  place: "fromCentre",
  origin: "-halfSizeAndUnit.xy",
  axes: "vec4(halfSizeAndUnit.x, 0.0, 0.0, halfSizeAndUnit.y) * 2.0",
  pixels: "halfSizeAndUnit.xy * halfSizeAndUnit.zw * 2.0",
  cover: "least(0.5 + (halfSizeAndUnit.xy - abs(fromCentre)) * halfSizeAndUnit.zw)",
  isClamped: false,
};

const FRAMED: Surface = {
  ...BOX,
  cover: `max(hardEdges, ${BOX.cover})`,
  isClamped: true,
  unfade: "plain_hardEdges = 1.0;",
};

const PICTURE: Surface = {
  place: "texel",
  origin: "firstTexel + texelsIn(vec2(0.0, 1.0))",
  axes: "vec4(texelsIn(vec2(1.0, 0.0)), texelsIn(vec2(0.0, -1.0)))",
  pixels: "extent",
  cover: "least(min(toEdges.xy, toEdges.zw))",
  isClamped: true,
  unfade: "plain_toEdges = vec4(1.0);",
};

const LABEL: Surface = {
  place: "texel",
  origin: "limits.xw + vec2(-0.5, 0.5)",
  axes: "vec4(limits.z - limits.x + 1.0, 0.0, 0.0, limits.y - limits.w - 1.0)",
  pixels: "(limits.zw - limits.xy + 1.0) * abs(stretch)",
  cover: "1.0",
  isClamped: true,
};

export const SURFACES = new Map<Component, Surface>([
  [Rectangle, BOX],
  [Line, BOX],
  [Circle, BOX],
  [Sprite, PICTURE],
  [Text, LABEL],
  [RepeatingSprite, FRAMED],
  [NineSlice, FRAMED],
  [Polygon, BOX],
]);
