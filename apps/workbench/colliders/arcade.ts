import type { World } from "tickloom";
import { Collider, Contacts, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Slope } from "tickloom/components/slopes";
import type { Point } from "tickloom/io/render";
import { make, plainPairing } from "../../../systems/collision/extension.ts";
import { LiveShapes } from "../../../systems/collision/shapes.ts";
import { Corners } from "../../../systems/slopes/corners.ts";
import { problemOfCollider } from "../../../systems/slopes/outline.ts";
import { type Contact, type Diagram, MOST_SHAPES, type Shape } from "./diagram.ts";

const BOX = { x: [-1, 1, 1, -1], y: [-1, -1, 1, 1], count: 4 };
/** Skins within which two colliders are shown to touch. */
const NEAR = 16;

/** Adds the colliders of the collision plugin, and where those with a contact touch. */
export function addColliders(diagram: Diagram, world: World): void {
  const { components, plugins } = world.scene.catalogue;
  if (components.get(Collider.name) !== Collider) return;
  const shapes = world.cache(LiveShapes);
  const { trigger, partOf } = world.columns(Collider);
  const corners = components.get(Slope.name) === Slope && new Corners(world.columns(Slope));
  const byOwner = new Map<number, Map<number, Shape>>();
  for (const id of world.query(Position, Collider)) {
    const [x, y, reachX, reachY] = [
      shapes.x(id),
      shapes.y(id),
      shapes.reachX(id),
      shapes.reachY(id),
    ];
    if (!diagram.admits(x - reachX, y - reachY, x + reachX, y + reachY)) continue;
    const isSlope = corners && world.has(id, Slope);
    // It may be half written, in the inspector.
    if (isSlope && (corners.read(id) ?? problemOfCollider(world, id))) continue;
    const unit = isSlope ? corners : BOX;
    const radius = shapes.radius(id);
    const cornerAt = (_: unknown, index: number) => ({
      x: x + unit.x[index] * reachX,
      y: y + unit.y[index] * reachY,
    });
    const points = radius > 0 ? [{ x, y }] : Array.from({ length: unit.count }, cornerAt);
    const role = trigger[id] ? "trigger" : world.has(id, IsStatic) ? "static" : "moving";
    const shape: Shape = { role, points, radius, isClosed: true };
    diagram.shapes.push(shape);
    const owner = partOf.get(id) || id;
    byOwner.set(owner, (byOwner.get(owner) ?? new Map()).set(id, shape));
  }
  if (plugins.some(({ lists }) => lists?.includes(Contacts))) addContacts(diagram, world, byOwner);
}

/** The world keeps only who touches whom, so the places are worked out from the shapes. */
function addContacts(
  diagram: Diagram,
  world: World,
  byOwner: Map<number, Map<number, Shape>>,
): void {
  const shapes = world.cache(LiveShapes);
  const pairing = make(world, plainPairing);
  const { length, columns } = world.list(Contacts);
  for (let index = 0; index < length && diagram.contacts.length < MOST_SHAPES; index++) {
    for (const [first, one] of byOwner.get(columns.a.get(index)) ?? []) {
      for (const [second, other] of byOwner.get(columns.b.get(index)) ?? []) {
        const slack = NEAR * shapes.skin(first);
        const { x, y, halfWidth, halfHeight, radius } = shapes.pair(first, second, pairing);
        if (Math.max(Math.abs(x) - halfWidth, Math.abs(y) - halfHeight) > radius + slack) continue;
        pairing.fit?.(first, second);
        if (pairing.gap() > slack || pairing.isCornerToCorner(slack)) continue;
        diagram.contacts.push(contactOf(one, other, pairing.normalX, pairing.normalY, slack));
      }
    }
  }
}

/** The middle of what two shapes' nearest sides or corners share. The normal points to the first. */
function contactOf(
  first: Shape,
  second: Shape,
  normalX: number,
  normalY: number,
  slack: number,
): Contact {
  const out = ({ x, y }: Point) => x * normalX + y * normalY;
  const along = ({ x, y }: Point) => y * normalX - x * normalY;
  function front({ points, radius }: Shape, way: number) {
    const reach = Math.max(...points.map((point) => way * out(point)));
    const span = points.filter((point) => way * out(point) >= reach - slack).map(along);
    return { at: way * (reach + radius), from: Math.min(...span), to: Math.max(...span) };
  }
  const [one, other] = [front(first, -1), front(second, 1)];
  const at = (one.at + other.at) / 2;
  const aside = (Math.max(one.from, other.from) + Math.min(one.to, other.to)) / 2;
  return { x: at * normalX - aside * normalY, y: at * normalY + aside * normalX, normalX, normalY };
}
