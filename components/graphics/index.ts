// What a scene draws. Every drawable sits at its entity's Position, and follows its Rotation and
// Scale if it has them. An entity may have several, such as a Circle and a Text.
//
// Higher layers are drawn over lower ones. Within a layer come rectangles, lines, circles, sprites
// and then text, each kind in order of id, which for a scene's entities is the order written.
// The layers plugin can sort a layer instead.

export { BlendMode } from "./blend-mode.ts";
export { Anchor, Camera, CameraTarget, Fit, OnScreen } from "./camera.ts";
export { Clips, Frames, Images } from "./images.ts";
export { Circle, Line, Rectangle } from "./shapes.ts";
export { Animation, AnimationEnded, Sprite } from "./sprites.ts";
export { Align, Text, VerticalAlign } from "./text.ts";
