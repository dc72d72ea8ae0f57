import { atan2, hypot, type Values, type World } from "tickloom";
import { Joint, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { isLoneShape } from "./adopt.ts";
import { shortestTurn } from "./bodies.ts";
import { JOINT } from "./fields.ts";
import { scaleOf } from "./geometry.ts";
import { placementOf, pointFrom, pointIn, poseOf } from "./placement.ts";
import { type Rapier, rapier } from "./rapier.ts";
import { short } from "./shape-problem.ts";
import type { Space } from "./space.ts";

type JointValues = Values<(typeof Joint)["fields"]>;

/** How hard a motor holds to its speed. It is so high that only `motorForce` limits it. */
const MOTOR_GRIP = 1e6;
const COLLIDE = JOINT.bits(Joint, "collide");

/** Tells Rapier of every joint that has come, gone or changed, in order of id. */
export function giveJoints(world: World, space: Space): void {
  const { joints, bodies } = space;
  const ids = world.query(Joint);
  for (const link of joints.stale(world, ids)) space.removeJoint(link);
  if (ids.length === 0) return;
  const fields = world.columns(Joint);
  const columns = JOINT.columnsIn(world);
  const changes = joints.changes(columns, ids);
  for (const [index, id] of ids.entries()) {
    const [a, b, serial] = [fields.a.get(id), fields.b.get(id), world.serials[id]];
    const link = joints.byId.get(id);
    if (changes[index] === 0 && link?.a === a && link.b === b) {
      // A slow motor would otherwise be put to sleep.
      const isRunning = fields.motorForce[id] > 0 && fields.motorSpeed[id] !== 0;
      if (isRunning) for (const end of [a, b]) space.bodyOf(end).wakeUp();
      continue;
    }
    if (link) space.removeJoint(link);
    // If a body has just been despawned, the joint goes too when the tick ends.
    if (fields.a.hasLapsed(id) || fields.b.hasLapsed(id)) continue;
    JOINT.check(world, columns, id);
    const problem = jointProblem(world, id);
    if (problem) throw new Error(`The Joint of ${world.describe(id)}: ${problem}`);
    // One of them is disabled.
    if (!bodies.byId.has(a) || !bodies.byId.has(b)) continue;
    if (fields.asPlaced[id]) world.set(id, Joint, asPlaced(world, world.read(id, Joint)));
    const { handle } = make(space, world.read(id, Joint), scaleOf(world));
    if (changes[index] & COLLIDE) space.retest(b);
    joints.add({ id, serial, handle, a, b });
    joints.keep(columns, id);
  }
}

/** Why an entity's `Joint` cannot be made, if it cannot. */
export function jointProblem(world: World, id: number): string | undefined {
  const joint = world.read(id, Joint);
  const { kind, a, b, min, max } = joint;
  const end = endProblem(world, "a", a) ?? endProblem(world, "b", b);
  if (end) return end;
  if (a === b) return `"a" and "b" are both ${world.describe(a)}. A joint needs two bodies.`;
  if (min > max) return `"min" is ${short(min)}, which is above "max", ${short(max)}.`;
  if (kind === "revolute" && Math.max(-min, max) > Math.fround(Math.PI)) {
    return '"min" and "max" of a revolute joint are radians, from -3.14 to 3.14.';
  }
  if (kind === "prismatic" && joint.axisX === 0 && joint.axisY === 0) {
    return 'a prismatic joint needs a direction in "axisX" and "axisY".';
  }
  if (kind === "spring" && joint.stiffness === 0 && joint.damping === 0) {
    return 'a spring needs a "stiffness" above 0.';
  }
  return undefined;
}

function endProblem(world: World, key: string, id: number): string | undefined {
  if (id === 0) return `"${key}" names no body. A joint needs both "a" and "b".`;
  if (world.has(id, RigidBody) || isLoneShape(world, id)) return undefined;
  const start = `"${key}" is ${world.describe(id)}, which`;
  if (!world.has(id, PhysicsShape)) return `${start} has no RigidBody. Give it one.`;
  return `${start} is only a part of ${world.describe(placementOf(world, id).body)}. Name that.`;
}

function asPlaced(world: World, joint: JointValues): Partial<JointValues> {
  const [a, b] = [poseOf(world, joint.a), poseOf(world, joint.b)];
  const onA = pointFrom(a, joint.anchorAX, joint.anchorAY);
  const onB = pointFrom(b, joint.anchorBX, joint.anchorBY);
  if (joint.kind === "rope" || joint.kind === "spring") {
    return { asPlaced: false, length: joint.length || hypot(onB.x - onA.x, onB.y - onA.y) };
  }
  const placed = { asPlaced: false, angle: joint.angle || shortestTurn(b.angle - a.angle) };
  if (joint.anchorBX === 0 && joint.anchorBY === 0) {
    const { x, y } = pointIn(b, onA);
    return { ...placed, anchorBX: x, anchorBY: y };
  }
  if (joint.anchorAX !== 0 || joint.anchorAY !== 0) return placed;
  const { x, y } = pointIn(a, onB);
  return { ...placed, anchorAX: x, anchorAY: y };
}

/** The direction of the joint's own x axis on `a`. */
export function axisAngleOf({ kind, axisX, axisY, angle }: JointValues): number {
  return kind === "prismatic" ? atan2(axisY, axisX) : angle;
}

function make(space: Space, joint: JointValues, scale: number): Rapier.ImpulseJoint {
  const { solver } = space;
  const data = describe(joint, scale);
  const made = solver.createImpulseJoint(data, space.bodyOf(joint.a), space.bodyOf(joint.b), true);
  made.setContactsEnabled(joint.collide);
  if (joint.kind === "rope" || joint.kind === "spring") return made;
  // Only the raw interface can turn the frames of a hinge or a slider.
  const onA = rapier.RotationOps.intoRaw(axisAngleOf(joint));
  const onB = rapier.RotationOps.intoRaw(axisAngleOf(joint) - joint.angle);
  solver.impulseJoints.raw.jointSetFrameX1(made.handle, onA);
  solver.impulseJoints.raw.jointSetFrameX2(made.handle, onB);
  onA.free();
  onB.free();
  if (made instanceof rapier.UnitImpulseJoint) drive(made, joint, scale);
  return made;
}

function describe(joint: JointValues, scale: number): Rapier.JointData {
  const { JointData } = rapier;
  const onA = { x: joint.anchorAX / scale, y: joint.anchorAY / scale };
  const onB = { x: joint.anchorBX / scale, y: joint.anchorBY / scale };
  switch (joint.kind) {
    case "fixed":
      return JointData.fixed(onA, 0, onB, 0);
    case "revolute":
      return JointData.revolute(onA, onB);
    case "prismatic":
      return JointData.prismatic(onA, onB, { x: 1, y: 0 });
    case "rope":
      return JointData.rope(joint.length / scale, onA, onB);
    case "spring":
      return JointData.spring(joint.length / scale, joint.stiffness, joint.damping, onA, onB);
  }
}

/** The limits, and the motor or the spring, of a hinge or a slider. */
function drive(made: Rapier.UnitImpulseJoint, joint: JointValues, scale: number): void {
  const { min, max, motorSpeed, motorForce, stiffness, damping } = joint;
  // Radians need no scale, and a torque needs it twice.
  const [travel, effort] = joint.kind === "revolute" ? [1, scale * scale] : [scale, scale];
  if (min !== 0 || max !== 0) made.setLimits(min / travel, max / travel);
  if (motorForce > 0) {
    made.configureMotorVelocity(motorSpeed / travel, MOTOR_GRIP);
    made.setMotorMaxForce(motorForce / effort);
  } else if (stiffness > 0 || damping > 0) {
    made.configureMotorModel(rapier.MotorModel.ForceBased);
    made.configureMotorPosition(0, (stiffness * travel) / effort, (damping * travel) / effort);
  }
}
