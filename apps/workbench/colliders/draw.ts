import { COLOURS } from "../tools/colours.ts";
import { outline, type Sketch, tag } from "../tools/sketches.ts";
import { addColliders } from "./arcade.ts";
import { Diagram, MOST_SHAPES, type Shape } from "./diagram.ts";
import { addRigidBodies } from "./rigid.ts";

/** From the lowest to the topmost. */
const SHAPE_COLOURS: Record<Shape["role"], string> = {
  static: COLOURS.cool,
  asleep: COLOURS.muted,
  moving: COLOURS.good,
  trigger: COLOURS.bad,
};
const JOINT_COLOUR = "#c9a7ff";
const CONTACT_COLOUR = "#ffe14d";
/** In CSS pixels. */
const ANCHOR_RADIUS = 4;
const CONTACT_RADIUS = 2;
const NORMAL_LENGTH = 7;

/** Draws from the world's state alone, so the picture is right after a rewind too. */
export function drawColliders(sketch: Sketch): void {
  const { context, lens, width, height } = sketch;
  const { world, view, scale } = lens;
  const [reachX, reachY] = [width / 2 / scale, height / 2 / scale];
  const diagram = new Diagram(
    { x: view.x - reachX, y: view.y - reachY },
    { x: view.x + reachX, y: view.y + reachY },
  );
  addColliders(diagram, world);
  addRigidBodies(diagram, world);
  for (const [role, colour] of Object.entries(SHAPE_COLOURS)) {
    const shapes = diagram.shapes.filter((shape) => shape.role === role);
    outline(context, pathOfShapes(sketch, shapes), colour);
  }
  outline(context, pathOfJoints(sketch, diagram), JOINT_COLOUR);
  outline(context, pathOfContacts(sketch, diagram), CONTACT_COLOUR);
  const say = (text: string) => tag(context, text, width / 2, height - 16);
  if (diagram.count === 0) say("No colliders in view");
  if (diagram.count > MOST_SHAPES) say(`${MOST_SHAPES} of ${diagram.count} colliders. Zoom in.`);
}

function pathOfShapes({ toCanvas, lens }: Sketch, shapes: readonly Shape[]): Path2D {
  const path = new Path2D();
  for (const { points, radius, isClosed } of shapes) {
    const [first, ...others] = points.map(toCanvas);
    if (radius > 0) addCircle(path, first.x, first.y, radius * lens.scale);
    else path.moveTo(first.x, first.y);
    for (const { x, y } of others) path.lineTo(x, y);
    // Closing a path takes longer the more it holds.
    if (isClosed && radius === 0) path.lineTo(first.x, first.y);
  }
  return path;
}

function pathOfJoints({ toCanvas }: Sketch, { joints }: Diagram): Path2D {
  const path = new Path2D();
  for (const [from, to] of joints.map((ends) => ends.map(toCanvas))) {
    for (const { x, y } of [from, to]) addCircle(path, x, y, ANCHOR_RADIUS);
    path.moveTo(from.x, from.y);
    path.lineTo(to.x, to.y);
  }
  return path;
}

/** A dot, with a stroke through it along the normal. */
function pathOfContacts({ toCanvas }: Sketch, { contacts }: Diagram): Path2D {
  const path = new Path2D();
  for (const contact of contacts) {
    const { x, y } = toCanvas(contact);
    const [byX, byY] = [contact.normalX * NORMAL_LENGTH, -contact.normalY * NORMAL_LENGTH];
    addCircle(path, x, y, CONTACT_RADIUS);
    path.moveTo(x - byX, y - byY);
    path.lineTo(x + byX, y + byY);
  }
  return path;
}

function addCircle(path: Path2D, x: number, y: number, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}
