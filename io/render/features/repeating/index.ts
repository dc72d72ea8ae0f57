import { Frames } from "tickloom/components/graphics";
import { RepeatingSprite } from "tickloom/components/repeating";
import { tileSize } from "../../../../systems/repeating/tile-size.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { drawFramed, FRAMED_FRAGMENT, FRAMED_VERTEX } from "../../painters/framed-box.ts";

export { repeating as plugin } from "tickloom/systems/repeating";

const drawable = {
  component: RepeatingSprite,
  fields: [
    ...["frame", "width", "height", "endlessX", "endlessY", "tileWidth", "tileHeight"],
    ...["tint", "opacity", "pivotX", "pivotY"],
  ],
  movingFields: ["offsetX", "offsetY"],
};

const vertex = /* glsl */ `
${FRAMED_VERTEX}
// The share of the picture that is at the box's centre, and the size of a copy.
flat out vec4 phaseAndTile;

vec2 undo(vec2 by, vec2 offset) { return turnedBy(by * vec2(1.0, -1.0), offset); }

vec2 findTile() {
  vec2 given = vec2(f32(tileWidth), f32(tileHeight));
  if (given.x > 0.0) return given.y > 0.0 ? given : natural * given.x / natural.x;
  return given.y > 0.0 ? natural * given.y / natural.y : natural;
}

// An offset wraps round, so between two ticks it goes the shorter way.
vec2 findOffset(vec2 tile) {
  vec2 offset = vec2(f32(offsetX), f32(offsetY));
  if (lag > 0.0) {
    vec2 slid = offset - vec2(f32(offsetXBefore), f32(offsetYBefore));
    offset -= (slid - tile * round(slid / tile)) * lag;
  }
  return snaps ? floor(offset + ROUNDING) : offset;
}

// The whole copies that lie between the entity and the camera. Leaping them keeps all later sums small.
vec2 findLeap(vec2 tile, vec2 endless) {
  vec2 ownTurn = undo(viewTurn, turn);
  if (abs(ownTurn.x * ownTurn.y) < 1e-5) ownTurn = round(ownTurn);
  vec2 stride = tile * vec2(scaleOf(scaleX, scaleXBefore), scaleOf(scaleY, scaleYBefore));
  vec2 away = undo(ownTurn, viewCentre - vec2(f32(x), f32(y)));
  return turnedBy(ownTurn, round(away / stride) * stride * endless);
}

void main() {
  vec2 corner = beginQuad();
  if (!readFrame()) {
    hide();
    return;
  }
  vec2 tile = findTile();
  bvec2 endless = bvec2(flag(endlessX), flag(endlessY));
  if (any(endless) && !onScreen) {
    leap = findLeap(tile, vec2(endless));
    beginQuad();
  }
  vec2 size = vec2(f32(width), f32(height));
  size = mix(tile, size, greaterThan(size, vec2(0.0)));
  vec2 pivot = pivotIn(size, vec2(f32(pivotX), f32(pivotY)));
  vec2 topLeft = (vec2(0.0, 1.0) - pivot) * size + findOffset(tile);

  // Along an endless axis, the box is as much as covers the canvas.
  vec2 middle = undo(turn, canvasSize / 2.0 - origin) / stretch;
  vec2 across = vec2(dot(abs(turn), canvasSize), dot(abs(turn.yx), canvasSize));
  vec2 centre = mix((0.5 - pivot) * size, middle, endless);
  size = mix(size, (across + 4.0) / abs(stretch), endless);
  phaseAndTile = vec4(mod((centre - topLeft) * vec2(1.0, -1.0), tile) / tile, tile);
  emitFramed(corner, centre, size / 2.0, tile);
}
`;

const fragment = /* glsl */ `
${FRAMED_FRAGMENT}
flat in vec4 phaseAndTile;

void main() {
  // The margin that fades shows the box's edge, and not the start of another copy.
  vec2 reach = halfSizeAndUnit.xy - min(halfSizeAndUnit.xy, 0.1 / halfSizeAndUnit.zw);
  vec2 place = clamp(placeInBox(), -reach, reach);
  vec2 share = fract(phaseAndTile.xy + place / phaseAndTile.zw);
  // Where a copy ends with the box, there is no next one to blend into.
  vec2 seam = place + (round(share) - share) * phaseAndTile.zw;
  vec2 repeats = step(0.5, abs(halfSizeAndUnit.xy - abs(seam)) * halfSizeAndUnit.zw);
  pixel = paintPart(share, vec2(0.0), vec2(1.0), repeats);
}
`;

export function create(context: FeatureContext): Feature {
  const { world } = context;
  return drawFramed(context, {
    drawable,
    shaders: { vertex, fragment },
    pixelSizeOf(id) {
      const row = world.table(Frames).at(world.columns(RepeatingSprite).frame[id]);
      const { width, height } = row.trim ?? row;
      return Math.max(tileSize(world, id, "width") / width, tileSize(world, id, "height") / height);
    },
  });
}

export const createForCopies = create;
