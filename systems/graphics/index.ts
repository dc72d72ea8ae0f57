import { definePlugin } from "tickloom";
import {
  Animation,
  AnimationEnded,
  Camera,
  CameraTarget,
  Circle,
  Clips,
  Frames,
  Images,
  Line,
  OnScreen,
  Rectangle,
  Sprite,
  Text,
} from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { animate, showFirstFrames } from "./animate.ts";
import { animationsHaveSprites, clipsHaveFrames, framesHaveImages } from "./checks.ts";
import { aimCamera, followTarget, keepCameraInLimits } from "./follow-target.ts";
import { imagesKey } from "./images-key.ts";

/** In every scene. It keeps what is to be drawn up to date; `io/render` does the drawing. */
export const graphics = definePlugin({
  name: "graphics",
  components: [
    Position,
    Rotation,
    Scale,
    Circle,
    Rectangle,
    Line,
    Sprite,
    Animation,
    Text,
    OnScreen,
    CameraTarget,
  ],
  resources: [Camera],
  tables: [Images, Frames, Clips],
  events: [AnimationEnded],
  sceneKeys: [imagesKey],
  checks: [framesHaveImages, clipsHaveFrames, animationsHaveSprites],
  setup: [showFirstFrames, aimCamera, keepCameraInLimits],
  late: [animate, followTarget, keepCameraInLimits],
});
