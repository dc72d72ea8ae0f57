import { bool, colour, defineComponent, defineResource, entity, f32, i16, oneOf } from "tickloom";
import { Anchor, Camera, CameraTarget } from "tickloom/components/graphics";

const SHARE = { min: 0, max: 1 };

const LAYERS = {
  /** It shows the drawables from this layer up to `highestLayer`. */
  lowestLayer: i16(-32_768),
  highestLayer: i16(32_767),
};

/**
 * A further camera, drawn in a part of the screen: one side of a split screen, or a minimap. It has
 * the fields of `Camera`, and follows its `target` by those of `CameraTarget`.
 */
export const Viewport = defineComponent(
  "Viewport",
  {
    /** Its part of the screen, in shares of the whole from the bottom left. */
    screenX: f32(0, SHARE),
    screenY: f32(0, SHARE),
    screenWidth: f32(1, SHARE),
    screenHeight: f32(1, SHARE),
    /** Kept free all round, inside that part, in the units of `OnScreen`. */
    margin: f32(0, { min: 0 }),
    /** Where it sits in that part if its `fit` is `"letterbox"`, which keeps its shape and draws no bars. */
    anchor: oneOf(Anchor, "centre"),
    /** A frame inside its edge, in the units of `OnScreen`. */
    outline: f32(0, { min: 0 }),
    outlineColour: colour("#ffffff"),
    /** Higher ones are drawn on top, and equal ones in order of id. All are over the main camera. */
    order: i16(),
    ...LAYERS,
    /** The entity that it follows. With none, it stays at `x` and `y`. */
    target: entity(),
    ...CameraTarget.fields,
    ...Camera.fields,
    /** Whether a shake of every camera shakes this one. */
    shakes: bool(true),
    /** The target that it has been put on. It trails only that one, and cuts to any other. */
    aimedAt: { ...entity(), hidden: true },
  },
  { presentation: true },
);

/** What the main camera shows, in a scene that has viewports. */
export const MainViewport = defineResource(
  "MainViewport",
  {
    /** Turn it off for a split screen. Its background then shows between the viewports. */
    visible: bool(true),
    ...LAYERS,
  },
  { presentation: true },
);
