// A ring that spreads from a point and bends the picture. The camera rests at (0, 0).
vec4 shade(vec2 uv) {
  vec2 fromSplash = (uv - 0.5) * size - vec2(Ripple.x, Ripple.y);
  float fromRing = length(fromSplash) - (1.0 - Ripple.left) * 600.0;
  float bend = sin(fromRing / 14.0) * exp(-abs(fromRing) / 50.0) * Ripple.left * 22.0;
  if (reducedMotion) bend *= 0.2;
  return picture(uv + fromSplash / max(length(fromSplash), 1.0) * bend / size);
}
