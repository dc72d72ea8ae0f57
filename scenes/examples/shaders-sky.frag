// Dusk: a gradient, and a low sun with a halo.
vec4 shade(vec2 uv) {
  vec3 colour = mix(vec3(0.98, 0.55, 0.42), vec3(0.13, 0.11, 0.32), smoothstep(0.1, 0.75, uv.y));
  float toSun = distance(worldPosition, vec2(375.0, -95.0));
  colour += vec3(0.5, 0.3, 0.1) * exp(-toSun / 130.0);
  return vec4(mix(vec3(1.0, 0.93, 0.72), colour, smoothstep(58.0, 59.5, toSun)), 1.0);
}
