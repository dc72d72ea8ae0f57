import {
  bool,
  defineComponent,
  defineEnum,
  defineEvent,
  defineList,
  entity,
  f32,
  oneOf,
  u32,
} from "tickloom";

/** A mask that meets every layer. */
export const ALL_LAYERS = 0xffff_ffff;

/** An upright box or a circle, centred on `Position` plus the offset. It ignores Rotation and Scale. */
export const Collider = defineComponent("Collider", {
  width: f32(1, { min: 0 }),
  height: f32(1, { min: 0 }),
  /** Above 0, the collider is a circle and `width` and `height` are not used. */
  radius: f32(0, { min: 0 }),
  offsetX: f32(),
  offsetY: f32(),
  /** The layers it is on, as a sum of 1, 2, 4, 8 and so on. */
  layers: u32(1),
  /** The layers it meets. Two colliders meet only if each is on a layer in the other's mask. */
  mask: u32(ALL_LAYERS),
  /** A trigger reports contacts, but stops nothing and is stopped by nothing. */
  trigger: bool(),
  /** Stops only bodies that come down on it from above, like a ledge to jump through. */
  oneWay: bool(),
  /**
   * Contacts and queries name this entity instead. Tiles name their layer, so that a walk over
   * many of them is one contact. Parts of one entity meet neither it nor each other.
   */
  partOf: entity(),
});

/**
 * For colliders that seldom move, such as walls and tiles. They cost far less per tick and never
 * meet each other. One may still be moved, resized, added or removed at any time.
 */
export const IsStatic = defineComponent("IsStatic");

/** Nothing stops a body that pushes, such as a lift or a paddle: it moves other bodies aside. */
export const Response = defineEnum(["slide", "bounce", "push"]);

/**
 * The collision plugin moves a body by its `Velocity` and tests its whole path, so it misses
 * nothing at any speed. It needs `Position`, `Velocity` and `Collider`.
 */
export const Body = defineComponent("Body", {
  /** What it does on meeting something solid. */
  response: oneOf(Response),
  /** The share of its speed into a surface that a bouncing body keeps. */
  bounciness: f32(1, { min: 0 }),
  /** Downward, in units a second squared. None by default, which suits a view from above. */
  gravity: f32(),
  /** With the `slopes` plugin, the steepest ground that it walks on, in radians: 50 degrees. */
  maxSlope: f32(0.8727, { min: 0, max: 1.5 }),
  /** For a body that pushes: it also carries the bodies that stand on its riders, to any height. */
  carriesStacks: bool(),
  /** The sides on which something solid touched it in the last move. The plugin writes these. */
  onFloor: bool(),
  onCeiling: bool(),
  onLeftWall: bool(),
  onRightWall: bool(),
  /** The collider that it stands on. If that is a body that pushes, it carries this one along. */
  floor: entity(),
});

/** Two colliders began to touch. `a` has the lower id; the normal points from `b` towards `a`. */
export const ContactStarted = defineEvent("ContactStarted", {
  a: entity(),
  b: entity(),
  normalX: f32(),
  normalY: f32(),
});

/** They parted, or one was disabled or despawned. A despawned side is 0: its id may be reused. */
export const ContactEnded = defineEvent("ContactEnded", { a: entity(), b: entity() });

/** The pairs that touched in the last tick, in order of `a` and then `b`. The plugin writes it. */
export const Contacts = defineList("Contacts", { a: entity(), b: entity() });
