// Takes a sprite away pixel by pixel. Those that are about to go glow.
vec4 shade(vec2 uv) {
  vec2 cell = floor(uv * 16.0);
  float chance = fract(sin(dot(cell, vec2(12.99, 78.23))) * 437.58);
  float left = mix(chance, 1.0 - cell.y / 16.0, 0.6) + 0.2 - Dissolve.amount * 1.2;
  vec4 colour = picture(uv);
  if (left < 0.2) colour.rgb = Dissolve.glow.rgb;
  return left > 0.0 ? colour : vec4(0.0);
}
