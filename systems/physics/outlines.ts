import { cos, sin, type World } from "tickloom";
import {
  type BodyType,
  Joint,
  type JointKind,
  PhysicsShape,
  RigidBody,
} from "tickloom/components/physics";
import { type Geometry, scaleOf } from "./geometry.ts";
import { pointFrom, poseOf } from "./placement.ts";
import type { Point } from "./query-types.ts";
import { placed } from "./shape-index.ts";
import { shapeProblem } from "./shape-problem.ts";
import { PhysicsState } from "./state.ts";

const SIDES_OF_A_QUARTER = 8;
/** The corners of a box, anticlockwise from the top right. */
const CORNERS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/** A shape as a line to draw. */
export interface ShapeOutline {
  readonly entity: number;
  /** Its body, or 0 if it stands alone. */
  readonly body: number;
  readonly type: keyof typeof BodyType;
  readonly sensor: boolean;
  readonly asleep: boolean;
  /** Whether the last point is joined to the first. */
  readonly closed: boolean;
  /** The x and y of each point in turn. A curve is many points. */
  readonly points: number[];
}

/** A joint, and where it holds each of its bodies. */
export interface JointOutline {
  readonly entity: number;
  readonly kind: keyof typeof JointKind;
  readonly ax: number;
  readonly ay: number;
  readonly bx: number;
  readonly by: number;
}

/** What the physics of a world looks like, in the scene's units. */
export interface Outlines {
  readonly shapes: ShapeOutline[];
  readonly joints: JointOutline[];
  /** The points at which the last tick held bodies apart. */
  readonly contacts: (Point & { readonly normalX: number; readonly normalY: number })[];
}

/** For a view that draws the shapes, joints and contacts. It changes nothing, so call it any time. */
export function outlinesOf(world: World): Outlines {
  return {
    shapes: [...world.query(PhysicsShape)].flatMap((id) => shapeOutline(world, id) ?? []),
    joints: [...world.query(Joint)].flatMap((id) => jointOutline(world, id) ?? []),
    contacts: contactPoints(world),
  };
}

function shapeOutline(world: World, entity: number): ShapeOutline | undefined {
  const scale = scaleOf(world);
  const values = world.read(entity, PhysicsShape);
  // It may be half written, in the inspector.
  const shape = shapeProblem(values, scale) ? undefined : placed(world, entity);
  if (!shape) return undefined;
  const { kind, sensor } = values;
  const { body, geometry } = shape;
  const { type = "fixed", asleep = false } = body ? world.read(body, RigidBody) : {};
  const corners = geometry.points.length > 0 ? geometry.points : rounded(geometry, kind !== "box");
  const points = corners.flatMap((corner) => {
    const { x, y } = pointFrom(shape, corner.x, corner.y);
    return [x * scale, y * scale];
  });
  return { entity, body, type, sensor, asleep, closed: kind !== "chain", points };
}

/** A box, whose corners may be as round as they can be. */
function rounded({ box: { halfWidth, halfHeight } }: Geometry, isRound: boolean): Point[] {
  const radius = isRound ? Math.min(halfWidth, halfHeight) : 0;
  return CORNERS.flatMap(([right, up], quarter) =>
    Array.from({ length: isRound ? SIDES_OF_A_QUARTER + 1 : 1 }, (_, step) => {
      const angle = ((quarter + step / SIDES_OF_A_QUARTER) * Math.PI) / 2;
      return {
        x: right * (halfWidth - radius) + radius * cos(angle),
        y: up * (halfHeight - radius) + radius * sin(angle),
      };
    }),
  );
}

function jointOutline(world: World, entity: number): JointOutline | undefined {
  const { kind, a, b, anchorAX, anchorAY, anchorBX, anchorBY } = world.read(entity, Joint);
  if (a === 0 || b === 0) return undefined;
  const onA = pointFrom(poseOf(world, a), anchorAX, anchorAY);
  const onB = pointFrom(poseOf(world, b), anchorBX, anchorBY);
  return { entity, kind, ax: onA.x, ay: onA.y, bx: onB.x, by: onB.y };
}

function contactPoints(world: World): Outlines["contacts"] {
  const { space } = world.part(PhysicsState);
  if (!space) return [];
  const { narrowPhase, bodies } = space.solver;
  const scale = scaleOf(world);
  const contacts: Outlines["contacts"] = [];
  for (const { handle } of space.shapes.byId.values()) {
    const others: number[] = [];
    narrowPhase.contactPairsWith(handle, (other) => other > handle && others.push(other));
    for (const other of others) {
      narrowPhase.contactPair(handle, other, bodies, (manifold) => {
        const { x: normalX, y: normalY } = manifold.normal();
        for (let index = 0; index < manifold.numSolverContacts(); index++) {
          const { x, y } = manifold.solverContactPoint(index) as Point;
          contacts.push({ x: x * scale, y: y * scale, normalX, normalY });
        }
      });
    }
  }
  return contacts;
}
