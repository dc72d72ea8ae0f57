import { hypot, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { BodyType, Character, RigidBody } from "tickloom/components/physics";
import { BODY } from "./fields.ts";
import { scaleOf } from "./geometry.ts";
import { foreseenPoseOf } from "./placement.ts";
import { type Rapier, rapier } from "./rapier.ts";
import type { Space } from "./space.ts";

const PLACE = BODY.bits(Position, "x", "y");
const ANGLE = BODY.bits(Rotation, "angle");
const VELOCITY = BODY.bits(Velocity, "x", "y");
const SPIN = BODY.bits(RigidBody, "spin");
const FORCE = BODY.bits(RigidBody, "forceX", "forceY", "torque");
const ASLEEP = BODY.bits(RigidBody, "asleep");
const TUNING = BODY.bits(
  RigidBody,
  "gravityScale",
  "linearDamping",
  "angularDamping",
  "lockRotation",
  "continuous",
);
/** A change to these makes the body anew. */
const MAKE = BODY.bits(RigidBody, "type", "canSleep");

const KEPT = {
  x: BODY.indexOf(Position, "x"),
  y: BODY.indexOf(Position, "y"),
  angle: BODY.indexOf(Rotation, "angle"),
  speedX: BODY.indexOf(Velocity, "x"),
  speedY: BODY.indexOf(Velocity, "y"),
  spin: BODY.indexOf(RigidBody, "spin"),
  asleep: BODY.indexOf(RigidBody, "asleep"),
};

/** A kinematic body that is put farther than this, in metres, jumps there and shoves nothing. */
const LONGEST_GLIDE = 1;

/** One tick's exchange between the columns of bodies and Rapier. */
export class BodySync {
  readonly #scale: number;
  readonly #position;
  readonly #rotation;
  readonly #velocity;
  readonly #fields;
  /** The kinematic bodies, characters aside. */
  readonly #gliding: number[] = [];

  constructor(
    private readonly world: World,
    private readonly space: Space,
  ) {
    this.#scale = scaleOf(world);
    this.#position = world.columns(Position);
    this.#rotation = world.columns(Rotation);
    this.#velocity = world.columns(Velocity);
    this.#fields = world.columns(RigidBody);
  }

  /** Tells Rapier of every body that has come, gone or been written to, in order of id. */
  give(): void {
    const { world, space } = this;
    const { bodies } = space;
    const ids = world.query(RigidBody);
    const columns = BODY.columnsIn(world);
    const { type, forceX, forceY, torque } = this.#fields;
    for (const link of bodies.stale(world, ids)) space.removeBody(link);
    this.#placeNewChildren();
    const changes = bodies.changes(columns, ids);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (changes[index] !== 0) {
        BODY.check(world, columns, id, changes[index]);
        if (changes[index] & MAKE) this.#replace(id);
        else this.#update(id, changes[index]);
        bodies.keep(columns, id);
      } else if (forceX[id] !== 0 || forceY[id] !== 0 || torque[id] !== 0) {
        // Under a gentle force, it would fall asleep before it had gathered speed.
        space.bodyOf(id).wakeUp();
      }
      if (type[id] === BodyType.kinematic && !world.has(id, Character)) this.#advance(id);
    }
  }

  /** Sends each kinematic body a `share` of the way from where Rapier has it to where it should be. */
  glide(share: number): void {
    const { space } = this;
    for (const id of this.#gliding) {
      const body = space.bodyOf(id);
      const [from, to] = [body.translation(), this.#placeOf(id)];
      const angle = this.#rotation.angle[id];
      const turn = shortestTurn(angle - body.rotation());
      const rest = 1 - share;
      if (from.x !== Math.fround(to.x) || from.y !== Math.fround(to.y)) {
        const [x, y] = [to.x - rest * (to.x - from.x), to.y - rest * (to.y - from.y)];
        body.setNextKinematicTranslation({ x, y });
      }
      if (Math.abs(turn) > ROUNDING) body.setNextKinematicRotation(angle - rest * turn);
    }
  }

  /** Writes where the step has left each dynamic body, and clears this tick's forces. */
  take(): void {
    const { type, spin, canSleep, asleep, forceX, forceY, torque } = this.#fields;
    const [position, velocity, scale] = [this.#position, this.#velocity, this.#scale];
    const { angle } = this.#rotation;
    const { handles, kept } = this.space.bodies;
    // By handle, which saves a visit to an object for each body.
    const { raw } = this.space.solver.bodies;
    const read = new Float32Array(2);
    const ids = this.world.query(RigidBody);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      // The next tick finds this as a write, so Rapier then hears that the force has ended.
      forceX[id] = forceY[id] = torque[id] = 0;
      if (type[id] !== BodyType.dynamic) continue;
      const handle = handles[id];
      const isAsleep = canSleep[id] === 1 && raw.rbIsSleeping(handle);
      if (isAsleep && asleep[id] === 1) continue;
      kept[KEPT.asleep][id] = asleep[id] = +isAsleep;
      raw.rbTranslation(handle, read);
      kept[KEPT.x][id] = position.x[id] = read[0] * scale;
      kept[KEPT.y][id] = position.y[id] = read[1] * scale;
      kept[KEPT.angle][id] = angle[id] = raw.rbRotation(handle);
      raw.rbLinvel(handle, read);
      kept[KEPT.speedX][id] = velocity.x[id] = read[0] * scale;
      kept[KEPT.speedY][id] = velocity.y[id] = read[1] * scale;
      kept[KEPT.spin][id] = spin[id] = raw.rbAngvel(handle);
    }
  }

  /** The hierarchy places a spawned child when the tick ends, and so after its first step. */
  #placeNewChildren(): void {
    const { world, space } = this;
    for (const id of world.query(RigidBody, Parent)) {
      if (space.bodies.byId.has(id)) continue;
      const { x, y, angle } = foreseenPoseOf(world, id);
      [this.#position.x[id], this.#position.y[id], this.#rotation.angle[id]] = [x, y, angle];
    }
  }

  #replace(id: number): void {
    const { world, space } = this;
    const link = space.bodies.byId.get(id);
    if (link) space.removeBody(link);
    space.bodies.add({ id, serial: world.serials[id], handle: this.#make(id).handle });
    space.reshaped.add(id);
  }

  #make(id: number): Rapier.RigidBody {
    const { type, canSleep, asleep } = this.#fields;
    const { Dynamic, KinematicPositionBased, Fixed } = rapier.RigidBodyType;
    const { x, y } = this.#placeOf(id);
    const isDynamic = type[id] === BodyType.dynamic;
    const body = this.space.solver.createRigidBody(
      new rapier.RigidBodyDesc([Dynamic, KinematicPositionBased, Fixed][type[id]])
        .setTranslation(x, y)
        .setRotation(this.#rotation.angle[id])
        .setCanSleep(canSleep[id] === 1)
        .setSleeping(isDynamic && canSleep[id] === 1 && asleep[id] === 1),
    );
    if (isDynamic) this.#drive(body, id, VELOCITY | SPIN | FORCE | TUNING);
    return body;
  }

  #update(id: number, changes: number): void {
    const body = this.space.bodyOf(id);
    const { kept } = this.space.bodies;
    const { type, asleep, canSleep } = this.#fields;
    if (type[id] === BodyType.kinematic && !this.world.has(id, Character)) {
      const { x, y } = this.#position;
      const distance = hypot(x[id] - kept[KEPT.x][id], y[id] - kept[KEPT.y][id]);
      if (distance <= LONGEST_GLIDE * this.#scale) return;
    }
    if (changes & PLACE) body.setTranslation(this.#placeOf(id), true);
    if (changes & ANGLE) body.setRotation(this.#rotation.angle[id], true);
    if (type[id] === BodyType.kinematic) this.space.retest(id);
    if (type[id] !== BodyType.dynamic) return;
    this.#drive(body, id, changes);
    if (changes & ASLEEP && asleep[id] === 1 && canSleep[id] === 1) body.sleep();
    else body.wakeUp();
    // So that `take` reads it back, whether or not it stays asleep.
    asleep[id] = 0;
  }

  #drive(body: Rapier.RigidBody, id: number, changes: number): void {
    const [fields, velocity, scale] = [this.#fields, this.#velocity, this.#scale];
    if (changes & VELOCITY) {
      body.setLinvel({ x: velocity.x[id] / scale, y: velocity.y[id] / scale }, false);
    }
    if (changes & SPIN) body.setAngvel(fields.spin[id], false);
    if (changes & FORCE) {
      body.resetForces(false);
      body.resetTorques(false);
      body.addForce({ x: fields.forceX[id] / scale, y: fields.forceY[id] / scale }, false);
      body.addTorque(fields.torque[id] / (scale * scale), false);
    }
    if (changes & TUNING) {
      body.setGravityScale(fields.gravityScale[id], false);
      body.setLinearDamping(fields.linearDamping[id]);
      body.setAngularDamping(fields.angularDamping[id]);
      body.lockRotations(fields.lockRotation[id] === 1, false);
      body.enableCcd(fields.continuous[id] === 1);
    }
  }

  /** A kinematic body's columns lead, and Rapier follows them. */
  #advance(id: number): void {
    const { world } = this;
    const { kept } = this.space.bodies;
    this.#gliding.push(id);
    const [position, velocity] = [this.#position, this.#velocity];
    kept[KEPT.x][id] = position.x[id] += velocity.x[id] * world.deltaTime;
    kept[KEPT.y][id] = position.y[id] += velocity.y[id] * world.deltaTime;
    kept[KEPT.angle][id] = this.#rotation.angle[id] += this.#fields.spin[id] * world.deltaTime;
  }

  #placeOf(id: number): Rapier.Vector {
    return { x: this.#position.x[id] / this.#scale, y: this.#position.y[id] / this.#scale };
  }
}

/** Rapier keeps a sine and a cosine, so an angle comes back this much changed. */
const ROUNDING = 1e-6;

/** The same direction, from -π to π. */
export function shortestTurn(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
