import {
  bool,
  defineComponent,
  defineEnum,
  defineResource,
  entity,
  f32,
  oneOf,
  u8,
} from "tickloom";

/** The settings of a scene's physics. They may change at any time. */
export const Physics = defineResource("Physics", {
  /** How many of the scene's units make a metre. Bodies behave best at 0.1 to 10 metres across. */
  unitsPerMetre: f32(50, { min: 0.001, max: 100_000 }),
  /** In metres a second squared, so that it suits any scale. */
  gravityX: f32(0, { min: -10_000, max: 10_000 }),
  gravityY: f32(-9.81, { min: -10_000, max: 10_000 }),
  /** Steps of the solver in a tick. More make tall stacks and long chains stiffer, and cost more. */
  substeps: u8(4, { min: 1, max: 64 }),
  /** Passes over the joints and contacts in each substep. More help a motor to hold a long arm still. */
  iterations: u8(1, { min: 1 }),
});

/** Forces move a dynamic body. A kinematic one goes where you send it, and a fixed one stays put. */
export const BodyType = defineEnum(["dynamic", "kinematic", "fixed"]);

/**
 * Gives an entity to the physics plugin, which adds `Position`, `Rotation` and `Velocity` if they
 * are missing. Its shapes are its own `PhysicsShape` and those of its children.
 */
export const RigidBody = defineComponent("RigidBody", {
  type: oneOf(BodyType),
  /** Radians a second, anticlockwise. It is to `Rotation` what `Velocity` is to `Position`. */
  spin: f32(),
  /** What pushes and turns it in this tick. `applyForce` adds to these, and the plugin clears them. */
  forceX: f32(),
  forceY: f32(),
  torque: f32(),
  /** Multiplies gravity. */
  gravityScale: f32(1, { min: -1000, max: 1000 }),
  /** Slows it, as air does: at 1 it loses about two thirds of its speed in a second. */
  linearDamping: f32(0, { min: 0, max: 10_000 }),
  angularDamping: f32(0, { min: 0, max: 10_000 }),
  /** Nothing that it meets can turn it. */
  lockRotation: bool(),
  /** Tests its whole path against other moving bodies too. For bullets. */
  continuous: bool(),
  /** A body that has come to rest sleeps, and costs little until something disturbs it. */
  canSleep: bool(true),
  /** The plugin writes this. Set it to have a body hang until it is touched, or clear it to wake one. */
  asleep: bool(),
  /** It is despawned with this entity. A dynamic child trades its `Parent` for this. */
  owner: entity({ despawnWith: true }),
});

/**
 * Makes an entity a kinematic body that walks: it moves by its `Velocity`, falls, slides along what it meets and
 * climbs slopes and steps. It needs a `PhysicsShape` of its own, for which a capsule is best.
 */
export const Character = defineComponent("Character", {
  /** The steepest slope that it can stand on, in radians. The default is a little over 45 degrees. */
  maxSlope: f32(0.8, { min: 0, max: 1.5 }),
  /** The highest step that it walks up. */
  stepHeight: f32(0, { min: 0 }),
  /** Whether it shoves dynamic bodies that are in its way. */
  pushes: bool(true),
  /** The sides on which something solid touched it in the last move. The plugin writes these. */
  onFloor: bool(),
  onCeiling: bool(),
  onLeftWall: bool(),
  onRightWall: bool(),
  /** What it stands on, which carries it along. The plugin writes this too. */
  floor: entity(),
});
