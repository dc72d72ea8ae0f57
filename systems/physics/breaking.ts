import { cos, hypot, sin, type World } from "tickloom";
import { Joint, JointBroke } from "tickloom/components/physics";
import { scaleOf } from "./geometry.ts";
import { type JointImpulses, jointImpulses } from "./joint-impulses.ts";
import { axisAngleOf } from "./joints.ts";
import { pointFrom, poseOf } from "./placement.ts";
import type { Rapier } from "./rapier.ts";
import type { JointLink, Space } from "./space.ts";

/** An impulse between two bodies: along x and y, and turning each about its centre of mass. */
type Push = [x: number, y: number, turnA: number, turnB: number];

/** What a joint has borne so far in this tick, as impulses in metres. */
interface Load {
  readonly link: JointLink;
  x: number;
  y: number;
  turn: number;
}

const LOCKED_AXES = { fixed: [2, 0, 1], revolute: [0, 1], prismatic: [2, 1] };
const FREE_AXES = { fixed: [], revolute: [2], prismatic: [0] };

/** Adds up one tick's loads on the joints that can break, and breaks those that bore too much. */
export class JointLoads {
  readonly #byHandle = new Map<number, Load>();

  constructor(
    private readonly world: World,
    private readonly space: Space,
  ) {
    for (const id of world.query(Joint)) {
      const { breakForce, breakTorque } = world.columns(Joint);
      const link = space.joints.byId.get(id);
      if (!link || (breakForce[id] === 0 && breakTorque[id] === 0)) continue;
      const isDynamic = (end: number) => space.bodyOf(end).isDynamic();
      if (isDynamic(link.a) || isDynamic(link.b)) {
        this.#byHandle.set(link.handle, { link, x: 0, y: 0, turn: 0 });
      }
    }
  }

  get isEmpty(): boolean {
    return this.#byHandle.size === 0;
  }

  /** Call it after each substep, since Rapier keeps the impulses of the last alone. */
  measure(): void {
    for (const [handle, impulses] of jointImpulses(this.space.solver, this.#byHandle)) {
      this.#add(this.#byHandle.get(handle) as Load, impulses);
    }
  }

  breakOverloaded(): void {
    const { world } = this;
    const scale = scaleOf(world);
    for (const { link, x, y, turn } of this.#byHandle.values()) {
      const { a, b, anchorAX, anchorAY, breakForce, breakTorque } = world.get(link.id, Joint);
      const force = (hypot(x, y) * scale) / world.deltaTime;
      const torque = (Math.abs(turn) * scale * scale) / world.deltaTime;
      if (force <= (breakForce || Infinity) && torque <= (breakTorque || Infinity)) continue;
      const place = pointFrom(poseOf(world, a), anchorAX, anchorAY);
      world.emit(JointBroke, { joint: link.id, a, b, ...place, force, torque });
      world.despawn(link.id);
    }
  }

  #add(load: Load, { locks, limits, motors }: JointImpulses): void {
    const { world, space } = this;
    const joint = world.read(load.link.id, Joint);
    if (joint.kind === "rope" || joint.kind === "spring") {
      load.x += limits[0] + motors[0];
      return;
    }
    const [a, b] = [space.bodyOf(joint.a), space.bodyOf(joint.b)];
    const scale = scaleOf(world);
    const frame = { ...b.translation(), angle: b.rotation() };
    const anchor = pointFrom(frame, joint.anchorBX / scale, joint.anchorBY / scale);
    const axes = axesAt(anchor, a.rotation() + axisAngleOf(joint), a, b);
    const held = LOCKED_AXES[joint.kind];
    const free = FREE_AXES[joint.kind];
    const rows = orthogonal(
      [...held, ...free].map((axis) => axes[axis]),
      a,
      b,
    );
    const impulses = [...held.map((axis) => locks[axis]), ...free.map((axis) => limits[axis])];
    let sum: Push = [0, 0, 0, 0];
    for (const [index, row] of rows.entries()) sum = plus(sum, row, impulses[index]);
    for (const axis of free) sum = plus(sum, axes[axis], motors[axis]);
    const centre = b.worldCom();
    load.x += sum[0];
    load.y += sum[1];
    load.turn += sum[3] - ((anchor.x - centre.x) * sum[1] - (anchor.y - centre.y) * sum[0]);
  }
}

/** What an impulse of 1 does along the joint's x, along its y, and turning. */
function axesAt(anchor: Rapier.Vector, angle: number, ...bodies: Rapier.RigidBody[]): Push[] {
  const along = (x: number, y: number): Push => {
    const [turnA, turnB] = bodies
      .map((body) => body.worldCom())
      .map((centre) => (anchor.x - centre.x) * y - (anchor.y - centre.y) * x);
    return [x, y, turnA, turnB];
  };
  return [along(cos(angle), sin(angle)), along(-sin(angle), cos(angle)), [0, 0, 1, 1]];
}

/** Rapier takes from each of a joint's axes what the earlier ones do, and its impulses are of those. */
function orthogonal(axes: Push[], a: Rapier.RigidBody, b: Rapier.RigidBody): Push[] {
  const lightness = a.effectiveInvMass().x + b.effectiveInvMass().x;
  const weights = [
    lightness,
    lightness,
    a.effectiveWorldInvInertia(),
    b.effectiveWorldInvInertia(),
  ];
  const dot = (one: Push, other: Push) =>
    weights.reduce((sum, weight, index) => sum + weight * one[index] * other[index], 0);
  const rows: Push[] = [];
  for (const axis of axes) {
    const lessened = (row: Push, earlier: Push) =>
      plus(row, earlier, -dot(row, earlier) / (dot(earlier, earlier) || Infinity));
    rows.push(rows.reduce(lessened, axis));
  }
  return rows;
}

function plus(sum: Push, added: Push, times: number): Push {
  return sum.map((value, index) => value + added[index] * times) as Push;
}
