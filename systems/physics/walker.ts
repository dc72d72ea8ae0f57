import { hypot, type World } from "tickloom";
import { geometryOf } from "./geometry.ts";
import type { Point } from "./query-types.ts";
import { type Rapier, rapier } from "./rapier.ts";
import { groupsOf } from "./shapes.ts";
import type { ShapeLink, Space } from "./space.ts";

/** The gap that a character keeps from what it touches, in metres. Contacts reach across it. */
export const SKIN = 0.01;
/** A gap that falls short of `SKIN` by less than this is left as it is. */
const SLACK = 0.002;
const MOST_NUDGES = 4;
/** A move that heads into a surface by less than this share of its length runs along it. */
const GRAZE = 0.05;

/** What stopped a move, and the `rest` of that move. */
export interface Obstacle {
  readonly entity: number;
  readonly body: Rapier.RigidBody | null;
  readonly point: Point;
  readonly normal: Point;
  readonly rest: Point;
}

/**
 * A character's shape, which casts its way among Rapier's. Lengths are metres. Rapier's own
 * controller is not used, since it cannot jump from a kinematic body, or ride a dynamic one.
 */
export class Walker {
  place: Point;
  readonly halfWidth: number;
  readonly mass: number;
  readonly #halfHeight: number;
  readonly #collider: Rapier.Collider;
  readonly #shape: Rapier.Shape;
  readonly #groups: Rapier.InteractionGroups;

  constructor(
    world: World,
    private readonly space: Space,
    id: number,
  ) {
    const { whole, box } = geometryOf(world, id);
    this.#collider = space.solver.getCollider((space.shapes.byId.get(id) as ShapeLink).handle);
    this.#shape = whole;
    this.#groups = groupsOf(world, id);
    this.place = this.#collider.translation();
    this.mass = this.#collider.mass();
    this.halfWidth = box.halfWidth;
    this.#halfHeight = box.halfHeight - box.y;
  }

  get feet(): Point {
    return { x: this.place.x, y: this.place.y - this.#halfHeight };
  }

  /** Moves as far along `way` as it can, through the `ignored` bodies. */
  go(way: Point, ...ignored: Rapier.RigidBody[]): Obstacle | undefined {
    const length = hypot(way.x, way.y);
    if (length === 0) return undefined;
    const unit = { x: way.x / length, y: way.y / length };
    const hit = this.space.solver.castShape(
      this.place,
      this.#collider.rotation(),
      unit,
      this.#shape,
      0,
      length + SKIN,
      false,
      rapier.QueryFilterFlags.EXCLUDE_SENSORS,
      this.#groups,
      undefined,
      this.#collider.parent() ?? undefined,
      ignored.length > 0 ? (other) => !ignored.some((body) => body === other.parent()) : undefined,
    );
    const closing = hit ? -(unit.x * hit.normal1.x + unit.y * hit.normal1.y) : 0;
    const body = hit?.collider.parent();
    // A dynamic body keeps no gap, so one that leans on it would hold it fast.
    const isLeaning = hit && closing < GRAZE && hit.normal1.y < GRAZE;
    if (isLeaning && body?.isDynamic()) return this.go(way, ...ignored, body);
    const free = hit && closing > 0 ? Math.max(0, hit.time_of_impact - SKIN / closing) : length;
    const gone = Math.min(free, length);
    this.place = { x: this.place.x + unit.x * gone, y: this.place.y + unit.y * gone };
    if (!hit || free >= length) return undefined;
    return {
      entity: this.space.shapes.byHandle.get(hit.collider.handle)?.party ?? 0,
      body: hit.collider.parent(),
      point: hit.witness1,
      normal: hit.normal1,
      rest: { x: unit.x * (length - gone), y: unit.y * (length - gone) },
    };
  }

  /** Steps out of whatever has come too near: straight up, from one that faces up by `flattest`. */
  getClear(flattest: number): void {
    const angle = this.#collider.rotation();
    const near = this.#near();
    for (let nudges = 0, isClear = false; !isClear && nudges < MOST_NUDGES; nudges++) {
      isClear = true;
      for (const other of near) {
        const contact = other.contactShape(this.#shape, this.place, angle, SKIN);
        if (!contact || !(contact.distance < SKIN - SLACK)) continue;
        const { normal1: normal, distance } = contact;
        const isFloor = normal.y >= flattest;
        // The solver moves a dynamic body out of the way.
        if (!isFloor && other.parent()?.isDynamic()) continue;
        const way = isFloor ? { x: 0, y: 1 / normal.y } : normal;
        const depth = SKIN - distance;
        this.place = { x: this.place.x + way.x * depth, y: this.place.y + way.y * depth };
        isClear = false;
      }
    }
  }

  /** The solid shapes about it that it meets, in order of id. */
  #near(): Rapier.Collider[] {
    const { solver, shapes } = this.space;
    const reach = 2 * hypot(this.halfWidth, this.#halfHeight) + SKIN;
    const found: Rapier.Collider[] = [];
    solver.collidersWithAabbIntersectingAabb(this.place, { x: reach, y: reach }, (other) => {
      found.push(other);
      return true;
    });
    const idOf = ({ handle }: Rapier.Collider) => shapes.byHandle.get(handle)?.id ?? 0;
    const meets = (one: number, other: number) => ((one >>> 16) & other) !== 0;
    return found
      .filter((other) => !other.isSensor() && other.parent() !== this.#collider.parent())
      .filter((other) => meets(other.collisionGroups(), this.#groups))
      .filter((other) => meets(this.#groups, other.collisionGroups()))
      .sort((a, b) => idOf(a) - idOf(b));
  }
}
