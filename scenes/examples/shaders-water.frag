// Cuts waves into the top of a rectangle, with foam on them and streaks of light below.
vec4 shade(vec2 uv) {
  float x = worldPosition.x;
  float waves = sin(x / 46.0 + time * 1.6) * 6.0 + sin(x / 19.0 - time * 2.3) * 2.5;
  float depth = (1.0 - uv.y) * size.y - 10.0 - waves;
  float streaks = smoothstep(0.82, 1.0, sin(depth / 4.0) * sin(x / 70.0 + time + floor(depth / 12.57) * 2.1));
  vec3 colour = picture(uv).rgb * (0.45 + 0.8 * uv.y) + streaks * uv.y * vec3(0.5, 0.35, 0.25);
  colour = mix(vec3(0.95, 0.93, 1.0), colour, smoothstep(3.0, 4.5, depth));
  return vec4(colour, smoothstep(0.0, 1.2, depth) * 0.9);
}
