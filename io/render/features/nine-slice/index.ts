import { NineSlice, SliceFill } from "tickloom/components/nine-slice";
import type { Feature, FeatureContext } from "../../feature.ts";
import { drawFramed, FRAMED_FRAGMENT, FRAMED_VERTEX } from "../../painters/framed-box.ts";

export { nineSlice as plugin } from "tickloom/systems/nine-slice";

const drawable = {
  component: NineSlice,
  fields: [
    ...["frame", "width", "height", "left", "right", "top", "bottom", "pixelSize"],
    ...["fill", "hollow", "tint", "opacity", "pivotX", "pivotY"],
  ],
};

const VARYINGS = (direction: string) => /* glsl */ `
// The shares at which the middle starts and ends.
flat ${direction} vec4 cuts;
// The size of the whole picture at the borders' scale, and the copies of the middle along each axis.
flat ${direction} vec4 pictureAndCopies;
// 1 if the middle repeats, and 1 if it is left out.
flat ${direction} vec2 middleKind;
`;

const vertex = /* glsl */ `
${FRAMED_VERTEX}
${VARYINGS("out")}

void main() {
  vec2 corner = beginQuad();
  vec2 size = vec2(f32(width), f32(height));
  if (!readFrame() || !(min(min(size.x, size.y), f32(pixelSize)) > 0.0)) {
    hide();
    return;
  }
  vec2 start = clamp(vec2(f32(left), f32(top)), vec2(0.0), natural);
  vec2 end = clamp(vec2(f32(right), f32(bottom)), vec2(0.0), natural - start);
  // Borders that do not fit all shrink alike, so that the corners keep their shape.
  vec2 fitting = size / max(start + end, 1e-9);
  float scale = min(f32(pixelSize), min(fitting.x, fitting.y));

  vec2 copies = (size / scale - start - end) / max(natural - start - end, 1e-3);
  if (u8(fill) == ${SliceFill.stretch}) copies = vec2(1.0);
  if (u8(fill) == ${SliceFill.tileWhole}) copies = max(round(copies), 1.0);
  cuts = vec4(start, natural - end) / natural.xyxy;
  pictureAndCopies = vec4(natural * scale, copies);
  middleKind = vec2(u8(fill) != ${SliceFill.stretch}, flag(hollow));
  vec2 pivot = pivotIn(size, vec2(f32(pivotX), f32(pivotY)));
  emitFramed(corner, (0.5 - pivot) * size, size / 2.0, natural * scale);
}
`;

const fragment = /* glsl */ `
${FRAMED_FRAGMENT}
${VARYINGS("in")}

// Along one axis, all in shares: the place to read, where its slice starts and ends, and 1 if that repeats.
vec4 slice(float at, float size, float start, float end, float copies) {
  float endOfRoom = size - (1.0 - end);
  if (at < start) return vec4(at, 0.0, start, 0.0);
  if (at > endOfRoom) return vec4(at - size + 1.0, end, 1.0, 0.0);
  float along = min((at - start) / max(endOfRoom - start, 1e-9), 0.99999) * copies;
  bool isBetweenCopies = round(along) > 0.0 && round(along) < copies - 0.001;
  return vec4(mix(start, end, fract(along)), start, end, middleKind.x * float(isBetweenCopies));
}

void main() {
  vec2 size = 2.0 * halfSizeAndUnit.xy / pictureAndCopies.xy;
  vec2 at = clamp(placeInBox() / pictureAndCopies.xy + size / 2.0, vec2(0.0), size);
  vec4 across = slice(at.x, size.x, cuts.x, cuts.z, pictureAndCopies.z);
  vec4 down = slice(at.y, size.y, cuts.y, cuts.w, pictureAndCopies.w);
  vec4 part = vec4(across.y, down.y, across.z, down.z);
  pixel = paintPart(vec2(across.x, down.x), part.xy, part.zw, vec2(across.w, down.w));
  if (middleKind.y > 0.0 && part == cuts) pixel = vec4(0.0);
}
`;

export function create(context: FeatureContext): Feature {
  return drawFramed(context, {
    drawable,
    shaders: { vertex, fragment },
    pixelSizeOf: (id) => context.world.columns(NineSlice).pixelSize[id],
  });
}

export const createForCopies = create;
