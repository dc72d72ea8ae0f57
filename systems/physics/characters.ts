import { cos, sin, tan, type Values, type World } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Character, Physics, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { BODY, CHARACTER } from "./fields.ts";
import { scaleOf } from "./geometry.ts";
import type { Point } from "./query-types.ts";
import type { Rapier } from "./rapier.ts";
import type { Space } from "./space.ts";
import { type Obstacle, SKIN, Walker } from "./walker.ts";

/** A surface that faces down more than this is a ceiling, and not a wall. */
const CEILING = -0.7;
/** The most surfaces that one move slides along. */
const MOST_SLIDES = 5;
/** So that a slope of exactly `maxSlope` is a floor, in spite of rounding. */
const TOLERANCE = 1e-3;

/** Why an entity cannot be a `Character`, if it cannot. */
export function characterProblem(world: World, id: number): string | undefined {
  if (world.has(id, RigidBody) && world.get(id, RigidBody).type !== "kinematic") {
    return 'a Character\'s RigidBody must have "type": "kinematic".';
  }
  if (world.has(id, PhysicsShape) && !world.get(id, PhysicsShape).sensor) return undefined;
  return "a Character needs a PhysicsShape of its own, which is not a sensor.";
}

/**
 * Runs after the step, when Rapier's search tree is up to date. Rapier hears of a character's new
 * `Position` in the next tick, as of any other write.
 */
export function moveCharacters(world: World, space: Space): void {
  for (const id of world.query(Character)) {
    const problem = characterProblem(world, id);
    if (problem) throw new Error(`Physics cannot use ${world.describe(id)}: ${problem}`);
    CHARACTER.check(world, CHARACTER.columnsIn(world), id);
    BODY.check(world, BODY.columnsIn(world), id);
    new Move(world, space, id).run();
  }
}

/** One character's move through one tick. */
class Move {
  readonly #character: Values<(typeof Character)["fields"]>;
  readonly #walker: Walker;
  readonly #scale: number;
  /** In metres a second. */
  readonly #speed: { x: number; y: number };
  /** The least that a floor faces up. */
  readonly #flattest: number;

  constructor(
    private readonly world: World,
    private readonly space: Space,
    private readonly id: number,
  ) {
    this.#character = world.get(id, Character);
    this.#walker = new Walker(world, space, id);
    this.#scale = scaleOf(world);
    const { x, y } = world.get(id, Velocity);
    this.#speed = { x: x / this.#scale, y: y / this.#scale };
    this.#flattest = cos(this.#character.maxSlope + TOLERANCE);
  }

  run(): void {
    const { world, id } = this;
    const [character, walker, speed, scale] = [
      this.#character,
      this.#walker,
      this.#speed,
      this.#scale,
    ];
    const { deltaTime } = world;
    const start = walker.place;
    const isWalking = character.onFloor && speed.y <= 0;
    this.#ride(character.floor);
    walker.getClear(this.#flattest);
    character.onFloor = character.onCeiling = character.onLeftWall = character.onRightWall = false;
    character.floor = 0;

    const { gravityX, gravityY } = world.resource(Physics);
    const { gravityScale } = world.get(id, RigidBody);
    speed.x += gravityX * gravityScale * deltaTime;
    speed.y += gravityY * gravityScale * deltaTime;
    const stride = speed.x * deltaTime;
    if (isWalking && speed.y <= 0) {
      this.#walk(stride);
      const slope = Math.abs(stride) * tan(character.maxSlope);
      this.#settle(slope + character.stepHeight / scale + 2 * SKIN);
    } else this.#fly({ x: stride, y: speed.y * deltaTime });

    const position = world.get(id, Position);
    position.x += (walker.place.x - start.x) * scale;
    position.y += (walker.place.y - start.y) * scale;
    world.set(id, Velocity, { x: speed.x * scale, y: speed.y * scale });
  }

  /** Goes where the step has taken the spot that it stood on. */
  #ride(floor: number): void {
    if (!this.space.bodies.byId.has(floor)) return;
    const body = this.space.bodyOf(floor);
    const { x, y } = body.velocityAtPoint(this.#walker.feet);
    const { deltaTime } = this.world;
    this.#walker.go({ x: 0, y: y * deltaTime }, body);
    this.#walker.go({ x: x * deltaTime, y: 0 }, body);
  }

  /** A slope changes its height, but not its pace across. */
  #walk(stride: number): void {
    let left = { x: stride, y: 0 };
    const loads: Rapier.RigidBody[] = [];
    for (let slides = 0; slides < MOST_SLIDES; slides++) {
      const hit = this.#walker.go(left, ...loads);
      if (!hit) return;
      const { body, normal, rest } = hit;
      // The solver lifts what lies on its head.
      if (normal.y < CEILING && this.#canPush(body)) {
        loads.push(body);
        left = rest;
        continue;
      }
      if (normal.y < this.#flattest) {
        if (this.#stepUp(rest.x, hit)) return;
        this.#noteSide(hit);
        if (!this.#push(hit)) this.#speed.x = 0;
        return;
      }
      left = { x: rest.x, y: (-rest.x * normal.x) / normal.y };
    }
  }

  #fly(way: Point): void {
    let left = way;
    for (let slides = 0; slides < MOST_SLIDES; slides++) {
      const hit = this.#walker.go(left);
      if (!hit) return;
      const { normal, rest } = hit;
      if (normal.y >= this.#flattest && this.#speed.y <= 0) {
        this.#land(hit);
        this.#walk(rest.x);
        return;
      }
      this.#noteSide(hit);
      if (normal.y >= this.#flattest) left = { x: rest.x, y: (-rest.x * normal.x) / normal.y };
      else left = normal.y > 0 ? downSlope(rest, normal) : along(rest, normal);
      if (normal.y >= this.#flattest || this.#push(hit)) continue;
      if (normal.y <= 0) Object.assign(this.#speed, along(this.#speed, normal));
      else if (this.#speed.x * normal.x < 0) this.#speed.x = 0;
    }
  }

  /** Keeps it on a floor that falls away by no more than `drop`. */
  #settle(drop: number): void {
    const walker = this.#walker;
    const before = walker.place;
    const hit = walker.go({ x: 0, y: -drop });
    if (hit && hit.normal.y >= this.#flattest) this.#land(hit);
    else walker.place = before;
  }

  #stepUp(stride: number, { body }: Obstacle): boolean {
    const walker = this.#walker;
    const height = this.#character.stepHeight / this.#scale;
    if (height === 0 || body?.isDynamic()) return false;
    const [before, { y: ground }] = [walker.place, walker.feet];
    // A round foot must be this far over an edge before it rests on it.
    const reach = walker.halfWidth * (1 - sin(this.#character.maxSlope)) + 3 * SKIN;
    walker.go({ x: 0, y: height + SKIN });
    const isBlocked = walker.go({ x: Math.sign(stride) * Math.max(Math.abs(stride), reach), y: 0 });
    const top = isBlocked ? undefined : walker.go({ x: 0, y: -height - SKIN });
    if (top && top.normal.y >= this.#flattest && top.point.y - ground <= height) return true;
    walker.place = before;
    return false;
  }

  #land({ entity }: Obstacle): void {
    this.#character.onFloor = true;
    this.#character.floor = entity;
    this.#speed.y = 0;
  }

  #noteSide({ normal }: Obstacle): void {
    if (normal.y >= this.#flattest) return;
    const wall = normal.x > 0 ? "onLeftWall" : "onRightWall";
    this.#character[normal.y < CEILING ? "onCeiling" : wall] = true;
  }

  #canPush(body: Obstacle["body"]): body is Rapier.RigidBody {
    return this.#character.pushes && body?.isDynamic() === true;
  }

  /** Shoves a dynamic body that is beside it or above it, as a body of its own mass would. */
  #push({ body, normal }: Obstacle): boolean {
    if (!this.#canPush(body)) return false;
    const axis = normal.y < CEILING ? "y" : "x";
    const closing = this.#speed[axis] - body.linvel()[axis];
    if (closing * normal[axis] >= 0) return true;
    const [own, other] = [this.#walker.mass, body.mass()];
    const impulse = (closing * own * other) / (own + other);
    body.applyImpulse({ x: 0, y: 0, [axis]: impulse }, true);
    // Its legs keep up a push across, but not a jump.
    if (axis === "y") this.#speed.y -= impulse / own;
    return true;
  }
}

/** What is left of a motion that slides along a surface. */
function along({ x, y }: Point, normal: Point): Point {
  const into = Math.min(0, x * normal.x + y * normal.y);
  return { x: x - into * normal.x, y: y - into * normal.y };
}

/** The same for a slope that is too steep, where running at it must gain no height. */
function downSlope({ x, y }: Point, normal: Point): Point {
  if (x * normal.x >= 0) return along({ x, y }, normal);
  return y > 0 ? { x: (-y * normal.y) / normal.x, y } : along({ x: 0, y }, normal);
}
