import { atan2, hypot, type Place } from "tickloom";
import type { Point, Properties } from "../model.ts";
import { colliderFields, type Solid } from "./colliders.ts";
import type { Conversion, Values } from "./conversion.ts";
import { cornersOf } from "./corners.ts";
import { assignFields } from "./fields.ts";
import { type Outline, turn } from "./geometry.ts";

// The physics plugin is known here by name alone, so that a map without it downloads none of it.

const MATERIAL = ["friction", "restitution", "density", "sensor"];
/** Physics has 16 layers, where collision has 32. */
const ALL_LAYERS = 0xffff;
/** Less than this is what rounding leaves of a turn and its opposite. */
const ROUNDING = 1e-9;

/** The fields of a `PhysicsShape`, and where the shape was drawn. */
export interface PlacedShape {
  readonly values: Values;
  readonly place: Place;
}

/** Whether a property of a layer, a tile or a shape sets a field of its physics shapes. */
export function isAboutPhysicsShapes(conversion: Conversion, name: string): boolean {
  return conversion.uses("physics") && (MATERIAL.includes(name) || /^PhysicsShape\b/.test(name));
}

/** The fields of PhysicsShape that some properties set. Those meant for a Collider count too. */
export function physicsFields(conversion: Conversion, properties: Properties): Values {
  const component = conversion.scene.components.get("PhysicsShape");
  if (!component || !conversion.uses("physics")) return {};
  const { trigger, layers, mask } = colliderFields(conversion, properties);
  const relevant = [...properties].filter(([name]) => isAboutPhysicsShapes(conversion, name));
  return {
    ...(trigger !== undefined && { sensor: trigger }),
    ...(layers !== undefined && { layers }),
    ...(typeof mask === "number" && { mask: mask & ALL_LAYERS }),
    ...assignFields(conversion, new Map(relevant), [component], false).components.PhysicsShape,
  };
}

/**
 * The fields of a PhysicsShape for each shape that has a size, on an entity that is turned by
 * `degrees`. A shape's own properties are laid over `shared`.
 */
export function physicsShapesFor(
  conversion: Conversion,
  solids: readonly Solid[],
  shared: Values,
  degrees = 0,
): PlacedShape[] {
  if (!conversion.uses("physics")) return [];
  const local = (point: Point) => {
    const { x, y } = conversion.offset(turn(point, -degrees));
    return { x: Math.abs(x) < ROUNDING ? 0 : x, y: Math.abs(y) < ROUNDING ? 0 : y };
  };
  return solids.flatMap(({ outline, place, shape }) => {
    if (outline.standsFor === "point" || (outline.width === 0 && outline.height === 0)) return [];
    const own = shape && physicsFields(conversion, shape.properties);
    return { values: { ...shared, ...geometryOf(outline, local), ...own }, place };
  });
}

function geometryOf(outline: Outline, local: (point: Point) => Point): Values {
  const { shape, points, width, height } = outline.figure;
  const [across, down] = [local(outline.figure.across), local(outline.figure.down)];
  const [stretchX, stretchY] = [hypot(across.x, across.y), hypot(down.x, down.y)];
  const isSheared = Math.abs(across.x * down.x + across.y * down.y) > ROUNDING;
  const isSquashed = Math.abs(stretchX - stretchY) > ROUNDING;
  const isLine = shape === "polyline" || (!points && (width === 0 || height === 0));
  if (points || isLine || isSheared || (shape === "capsule" && isSquashed)) {
    const corners = cornersOf(outline).map(local);
    const [x, y] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return { kind: isLine ? "chain" : "polygon", x, y, offsetX: 0, offsetY: 0, angle: 0 };
  }
  const { x: offsetX, y: offsetY } = local(outline);
  const [long, tall] = [width * stretchX, height * stretchY];
  if (outline.isCircle) return { kind: "circle", radius: long / 2, offsetX, offsetY };
  // All three are the same when mirrored, or when turned half round.
  const size = across.x === 0 ? { width: tall, height: long } : { width: long, height: tall };
  const angle = across.x === 0 || across.y === 0 ? 0 : atan2(across.y, across.x);
  return { kind: shape === "rectangle" ? "box" : shape, ...size, offsetX, offsetY, angle };
}
