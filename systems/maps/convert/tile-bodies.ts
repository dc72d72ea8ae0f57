import type { Point } from "../model.ts";
import { Batches, modelOf } from "./batches.ts";
import type { Conversion } from "./conversion.ts";
import type { PlacedShape } from "./physics-shapes.ts";

export interface TileShape extends PlacedShape {
  /** The name of the fixed body that it is a child of. */
  readonly owner: string;
}

/** An upright box by its edges. Those of one `material` differ in nothing else. */
interface Slab {
  readonly material: string;
  readonly shape: TileShape;
  readonly x: [number, number];
  readonly y: [number, number];
}

/** Of a box's length: edges as near as this are one edge. */
const JOINT = 1e-6;

/**
 * The physics shapes of a tile layer, as children of their owners. Boxes that share a side
 * become one, so a body that slides along a floor catches on no seam.
 */
export class TileBodies {
  readonly #slabs: Slab[] = [];
  readonly #others: [TileShape, Point][] = [];
  readonly #materials = new Map<TileShape, string>();

  constructor(private readonly conversion: Conversion) {}

  add(shape: TileShape, position: Point): void {
    if (shape.values.kind !== "box" || shape.values.angle !== 0) {
      this.#others.push([shape, position]);
      return;
    }
    const { width, height, offsetX, offsetY, ...rest } = shape.values as Record<string, number>;
    const material = this.#materials.get(shape) ?? JSON.stringify([shape.owner, rest]);
    this.#materials.set(shape, material);
    const [x, y] = [position.x + offsetX, position.y + offsetY];
    const [halfWidth, halfHeight] = [width / 2, height / 2];
    this.#slabs.push({
      material,
      shape,
      x: [x - halfWidth, x + halfWidth],
      y: [y - halfHeight, y + halfHeight],
    });
  }

  flush(): void {
    const batches = new Batches(this.conversion);
    const add = ({ values, place, owner }: TileShape, { x, y }: Point) => {
      const components = { Parent: { entity: owner, x, y }, PhysicsShape: values };
      const model = modelOf(components, place);
      batches.add({ ...model, kind: `${owner} ${model.kind}` }, { x, y });
    };
    for (const { shape, x, y } of joined(joined(this.#slabs, "x", "y"), "y", "x")) {
      const size = { width: x[1] - x[0], height: y[1] - y[0], offsetX: 0, offsetY: 0 };
      const middle = { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2 };
      add({ ...shape, values: { ...shape.values, ...size } }, middle);
    }
    for (const [shape, position] of this.#others) add(shape, position);
    batches.flush();
  }
}

/** Lengthens each slab `along` one axis by those that go on from it with the same breadth. */
function joined(slabs: readonly Slab[], along: "x" | "y", across: "x" | "y"): Slab[] {
  const latest = new Map<string, Slab>();
  return [...slabs]
    .sort((a, b) => a[along][0] - b[along][0])
    .filter((slab) => {
      const line = `${slab.material} ${slab[across].map(Math.fround)}`;
      const [start, end] = slab[along];
      const last = latest.get(line)?.[along];
      const goesOn = last !== undefined && start - last[1] <= (end - start) * JOINT;
      if (goesOn) last[1] = Math.max(last[1], end);
      else latest.set(line, slab);
      return !goesOn;
    });
}
