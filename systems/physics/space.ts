import type { World } from "tickloom";
import { BODY, JOINT, SHAPE } from "./fields.ts";
import { type Link, Links, type SavedLinks } from "./links.ts";
import { type Rapier, rapier, restoreSnapshot } from "./rapier.ts";

/**
 * A shape's body or 0, its place there, and a digest of its points. Its party is the entity that
 * contacts name: its body, unless it is a sensor or has none.
 */
const SHAPE_KEYS = ["body", "x", "y", "angle", "points", "party", "partySerial"] as const;
export type ShapeLink = Link & Record<(typeof SHAPE_KEYS)[number], number>;
export type JointLink = Link & Record<"a" | "b", number>;

export type SavedSpace = {
  /** The version of Rapier that can read `snapshot`. */
  rapier: string;
  snapshot: Uint8Array;
  scale: number;
  bodies: SavedLinks;
  shapes: SavedLinks;
  joints: SavedLinks;
};

/** Rapier's world, and which entity each thing in it stands for. Lengths in it are metres. */
export class Space {
  readonly events = new rapier.EventQueue(true);
  readonly bodies = new Links(BODY.width);
  readonly shapes = new Links(SHAPE.width, SHAPE_KEYS);
  readonly joints = new Links(JOINT.width, ["a", "b"]);
  /** By handle, the shapes removed in this tick, whose last contacts Rapier has yet to end. */
  readonly retired = new Map<number, ShapeLink>();
  /** The bodies that have been made, or have gained or lost a shape, in this tick. */
  readonly reshaped = new Set<number>();

  constructor(
    /** Units in a metre. */ readonly scale: number,
    readonly solver: Rapier.World = new rapier.World({ x: 0, y: 0 }),
  ) {}

  static restored(saved: SavedSpace, world: World): Space {
    const space = new Space(saved.scale, restoreSnapshot(saved.snapshot));
    try {
      space.bodies.restore(saved.bodies, world);
      space.shapes.restore(saved.shapes, world);
      space.joints.restore(saved.joints, world);
    } catch (thrown) {
      space.free();
      throw thrown;
    }
    return space;
  }

  save(): SavedSpace {
    return {
      rapier: rapier.version(),
      snapshot: this.solver.takeSnapshot(),
      scale: this.scale,
      bodies: this.bodies.save(),
      shapes: this.shapes.save(),
      joints: this.joints.save(),
    };
  }

  step(): void {
    // This object remembers the fixed shapes. Snapshots leave it out, and it panics over one that is gone.
    this.solver.ccdSolver.free();
    this.solver.ccdSolver = new rapier.CCDSolver();
    this.solver.step(this.events);
  }

  /** Rapier's body for an entity that has one. */
  bodyOf(id: number): Rapier.RigidBody {
    return this.solver.getRigidBody(this.bodies.handles[id]);
  }

  /**
   * Rapier does not look again at a pair that has moved only a little, unless a shape has changed.
   * So it would miss the last centimetres of a character's landing, or a joint's new `collide`.
   */
  retest(id: number): void {
    const body = this.bodyOf(id);
    for (let index = 0; index < body.numColliders(); index++) {
      const collider = body.collider(index);
      const groups = collider.collisionGroups();
      collider.setCollisionGroups(~groups);
      collider.setCollisionGroups(groups);
    }
  }

  /** Its shapes and joints go with it. Those whose entities remain are made again. */
  removeBody(link: Link): void {
    const { solver, shapes, joints } = this;
    const body = solver.getRigidBody(link.handle);
    for (let index = body.numColliders() - 1; index >= 0; index--) {
      this.removeShape(shapes.byHandle.get(body.collider(index).handle) as ShapeLink);
    }
    solver.impulseJoints.forEachJointHandleAttachedToRigidBody(link.handle, (handle) => {
      joints.delete(joints.byHandle.get(handle) as JointLink);
    });
    solver.removeRigidBody(body);
    this.bodies.delete(link);
  }

  removeShape(link: ShapeLink): void {
    this.solver.removeCollider(this.solver.getCollider(link.handle), true);
    this.shapes.delete(link);
    this.retired.set(link.handle, link);
    this.reshaped.add(link.body);
  }

  removeJoint(link: JointLink): void {
    this.solver.impulseJoints.remove(link.handle, true);
    this.joints.delete(link);
  }

  free(): void {
    try {
      this.events.free();
      this.solver.free();
    } catch {
      // A world in which Rapier has failed stays locked. That failure has been reported already.
    }
  }
}
