// Rectangles, lines and large circles are all boxes with round corners. The fragment shader measures
// its distance from the edge, which smooths edges with no multisampling.

const VARYINGS = (direction: string) => /* glsl */ `
${direction} vec2 fromCentre;
flat ${direction} vec4 halfSizeAndUnit;
flat ${direction} vec2 roundingAndBorder;
flat ${direction} vec4 fill, edge;
`;

export const BOX_VERTEX = /* glsl */ `
${VARYINGS("out")}

// Sizes are in the entity's own units, and the centre is in pixels.
void emitBox(vec2 corner, vec2 centre, vec2 halfSize, float rounding, float border) {
  vec2 unit = abs(stretch);
  if (min(halfSize.x * unit.x, halfSize.y * unit.y) <= 0.0) {
    hide();
    return;
  }
  // What is thinner than a pixel is drawn a pixel wide and fainter, so that it does not flicker.
  vec2 drawn = max(halfSize, 0.5 / unit);
  float faint = halfSize.x / drawn.x * halfSize.y / drawn.y;
  fill *= faint;
  edge *= faint;
  fromCentre = (corner * 2.0 - 1.0) * (drawn + 1.0 / unit);
  halfSizeAndUnit = vec4(drawn, unit);
  roundingAndBorder = vec2(min(rounding, min(drawn.x, drawn.y)), border);
  emit(centre + turnedBy(turn, fromCentre * unit));
}
`;

export const BOX_FRAGMENT = /* glsl */ `
${VARYINGS("in")}

// How much of this pixel lies in a box.
float coverage(vec2 halfSize, float rounding) {
  vec2 unit = halfSizeAndUnit.zw;
  vec2 beyond = abs(fromCentre) - halfSize;
  vec2 inCorner = beyond + rounding;
  if (rounding > 0.0 && min(inCorner.x, inCorner.y) > 0.0) {
    float reach = length(inCorner);
    return clamp(0.5 - (reach - rounding) * reach / length(inCorner / unit), 0.0, 1.0);
  }
  vec2 sides = clamp(0.5 - beyond * unit, 0.0, 1.0);
  return sides.x * sides.y;
}

void main() {
  vec2 halfSize = halfSizeAndUnit.xy;
  float rounding = roundingAndBorder.x;
  float border = roundingAndBorder.y;
  float outer = coverage(halfSize, rounding);
  float inner = border > 0.0 ? min(outer, coverage(halfSize - border, rounding - border)) : outer;
  if (border >= min(halfSize.x, halfSize.y)) inner = 0.0;
  pixel = fill * inner + (edge + fill * (1.0 - edge.a)) * (outer - inner);
}
`;
