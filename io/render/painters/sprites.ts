import { Frames, Sprite } from "tickloom/components/graphics";
import type { Feed } from "../feed/feed.ts";
import type { ImageCache } from "../pictures/image-cache.ts";
import type { SpriteAtlas } from "../pictures/sprite-atlas.ts";
import type { View } from "../view.ts";
import { isUnscaled, watchLargest } from "./largest.ts";
import { magnifier } from "./magnifier.ts";
import { createBrush, createUniforms, type Painter, type Uniforms } from "./painter.ts";
import { FEWEST_CULLED, SpriteCuller } from "./sprite-culler.ts";
import { SPRITE_POINTS, SPRITE_QUADS } from "./sprite-shaders.ts";

export const SPRITE = {
  component: Sprite,
  fields: [
    "frame",
    "width",
    "height",
    "tint",
    "opacity",
    "flipX",
    "flipY",
    "flipDiagonal",
    "pivotX",
    "pivotY",
  ],
};

/** Fewer sprites than this are not worth compiling a second shader for. */
const FEWEST_POINTS = 1000;
/** In pixels. A point is square, so a larger sprite could waste more pixels than it saves vertices. */
const LARGEST_POINT = 32;

/** A large layer of small, upright sprites is drawn as points: one vertex each instead of six. */
export function createSpritePainter(
  shared: Uniforms,
  images: ImageCache,
  atlas: SpriteAtlas,
): Painter {
  const uniforms = { ...createUniforms(SPRITE, shared), ...atlas.uniforms };
  const quads = createBrush(SPRITE, uniforms, SPRITE_QUADS);
  const points = createBrush(SPRITE, uniforms, SPRITE_POINTS, quads);
  const longestSide = watchLargest(["frame", "width", "height"], longestSides);
  const cullers = new WeakMap<Feed, SpriteCuller>();
  return {
    drawable: SPRITE,
    uniforms,
    prepare(feed, view) {
      if (!images.pictures) return false;
      atlas.show(images.pictures);
      if (atlas.hasVectors) demandSharpness(feed, view, atlas);
      atlas.update(feed.world.table(Frames));
      return true;
    },
    cull(feed, view, displaced) {
      if (feed.onScreen || feed.members.ids.length < FEWEST_CULLED) return undefined;
      const culler = cullers.get(feed) ?? new SpriteCuller(feed);
      cullers.set(feed, culler);
      return culler.cull(view, displaced());
    },
    brushFor(feed, batch, view) {
      const isUpright = view.angle === 0 && isUnscaled(feed) && feed.mirror("angle").constant === 0;
      const pixels = () => longestSide(feed, batch) * view.scale;
      return isUpright && suitsPoints(batch.count, pixels) ? points : quads;
    },
    dispose() {
      quads.material.dispose();
      points.material.dispose();
    },
  };
}

/** For upright sprites, of which `pixels` gives the longest side on the canvas. */
export function suitsPoints(count: number, pixels: () => number): boolean {
  return count >= FEWEST_POINTS && pixels() <= LARGEST_POINT;
}

/** In units, at the most: a sprite with one side given may have it along either of its frame's. */
function longestSides({ world }: Feed): (id: number) => number {
  const frames = world.table(Frames);
  const { frame, width, height } = world.columns(Sprite);
  const sides = new Float32Array(frames.names.length + 1);
  const slenderness = sides.slice();
  for (let code = 1; code < sides.length; code++) {
    const whole = frames.at(code).trim ?? frames.at(code);
    sides[code] = Math.max(whole.width, whole.height);
    slenderness[code] = sides[code] / Math.min(whole.width, whole.height);
  }
  return (id) => {
    if (width[id] > 0) {
      return height[id] > 0 ? Math.max(width[id], height[id]) : width[id] * slenderness[frame[id]];
    }
    return height[id] > 0 ? height[id] * slenderness[frame[id]] : sides[frame[id]];
  };
}

/** Tells the atlas the largest that each picture is on screen. */
function demandSharpness(feed: Feed, view: View, atlas: SpriteAtlas): void {
  const frames = feed.world.table(Frames);
  const { frame, width, height } = feed.world.columns(Sprite);
  const { unitOf, scaleOf } = magnifier(feed, view, view.scale);
  const largest = new Float32Array(frames.names.length + 1);
  for (const id of feed.members.ids) {
    const code = frame[id];
    if (code === 0) continue;
    const row = frames.at(code);
    const whole = row.trim ?? row;
    const size = Math.max(width[id] / whole.width, height[id] / whole.height) || 1;
    largest[code] = Math.max(largest[code], size * unitOf(id) * scaleOf(id));
  }
  for (const [code, density] of largest.entries()) {
    if (density > 1) atlas.demand(frames.at(code).image, density);
  }
}
