import { findNodeAtLocation, getNodeValue, type JSONPath } from "jsonc-parser";
import type { Component, EntityData, Origin, SceneData, World } from "tickloom";
import { Camera, OnScreen } from "tickloom/components/graphics";
import { Cell, Grid, Spawns } from "tickloom/components/grid";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import type { Point } from "tickloom/io/render";
import { type GridCell, swapCells } from "./grid-edits.ts";
import { CannotEdit, setValue, treeOf } from "./json-edits.ts";

/** Gives the text with an entity moved by a distance in the world. */
export type Move = (text: string, by: Point) => string;

/** How the author sees the world. */
export interface Lens {
  readonly unitsPerPixel: number;
  /** The viewer's own, on top of the camera's. */
  readonly zoom: number;
}

/** What dragging an entity does to the text that it came from. It moves where the entity starts. */
export function moveOf(world: World, id: number, origin: Origin, lens: Lens): Move {
  const { entry } = origin;
  const path = [...origin.path] as JSONPath;
  const has = (component: Component) =>
    world.scene.catalogue.components.get(component.name) === component && world.has(id, component);
  const shifter = ({ name }: Component) => {
    const values = writtenValues(world.scene.data, entry, name);
    return (text: string, field: string, by: number) =>
      shift(text, [...path, "components", name, field], values[field] ?? 0, by);
  };

  if (has(Spawns)) throw new CannotEdit("It starts on a spawn point. Paint that point elsewhere.");
  if (has(Cell) && path[0] === "grid") return moveOnGrid(world, origin);
  if (path[0] !== "entities") {
    throw new CannotEdit(`It is made by "${path[0]}", so it has no position in the text.`);
  }
  if (has(Cell)) {
    const shiftCell = shifter(Cell);
    const start = world.read(id, Cell);
    const stepsOf = cellSteps(world, start);
    return (text, by) => {
      const { column, row } = stepsOf(by);
      return shiftCell(shiftCell(text, "column", column), "row", row);
    };
  }
  if (!has(Position)) throw new CannotEdit("It has no Position.");

  const parent = has(Parent) ? world.read(id, Parent).entity : 0;
  const { angle, scaleX, scaleY } = frameOf(world, parent);
  let unit = 1;
  if (has(OnScreen)) {
    const { pixels } = world.read(id, OnScreen);
    unit = pixels ? lens.unitsPerPixel : 1 / (world.read(Camera).zoom * lens.zoom);
  }
  const shiftPoint = shifter(parent ? Parent : Position);
  const along = (distance: number, scale: number) =>
    scale === 0 ? 0 : roundToPixel(distance / (scale * unit), lens.unitsPerPixel / (scale * unit));
  return (text, { x, y }) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const moved = shiftPoint(text, "x", along(x * cos + y * sin, scaleX));
    return shiftPoint(moved, "y", along(y * cos - x * sin, scaleY));
  };
}

/** To the power of ten that is nearest to a pixel, since finer digits would be noise. */
export function roundToPixel(value: number, pixel: number): number {
  const step = 10 ** Math.round(Math.log10(Math.abs(pixel)));
  return tidy(Math.round(value / step) * step);
}

/** Without the error that binary fractions leave in a sum. */
function tidy(value: number): number {
  return Number(value.toPrecision(12)) + 0;
}

/** A component's fields as an entry sets them, over those of its prefabs. */
export function writtenValues({ prefabs = {} }: SceneData, entry: EntityData, component: string) {
  const layers = [entry.components?.[component]];
  for (let name = entry.prefab; name !== undefined; name = prefabs[name].extends) {
    layers.unshift(prefabs[name].components?.[component]);
  }
  return Object.assign({}, ...layers) as Record<string, unknown>;
}

/** Adds to the number at `path`, or to each number of a draw. A missing one starts at `inherited`. */
function shift(text: string, path: JSONPath, inherited: unknown, by: number): string {
  if (by === 0) return text;
  const node = findNodeAtLocation(treeOf(text), path);
  const value = node ? getNodeValue(node) : inherited;
  if (typeof value === "number") return setValue(text, path, tidy(value + by));
  const [[draw, numbers]] = Object.entries(value as Record<string, number[]>);
  if (!node) return setValue(text, path, { [draw]: numbers.map((number) => tidy(number + by)) });
  return numbers.reduce((moved, _, index) => shift(moved, [...path, draw, index], 0, by), text);
}

function moveOnGrid(world: World, origin: Origin): Move {
  const path = [...origin.path] as JSONPath;
  // The entity may have walked since, so its cell comes from its entry.
  const { column, row } = writtenValues(world.scene.data, origin.entry, Cell.name) as Record<
    string,
    { each: number[] }
  >;
  const start = { column: column.each[origin.index], row: row.each[origin.index] };
  const stepsOf = cellSteps(world, start);
  return (text, by) => {
    const steps = stepsOf(by);
    if (path[1] === "rows") {
      return swapCells(text, start, {
        column: start.column + steps.column,
        row: start.row + steps.row,
      });
    }
    const tree = treeOf(text);
    const corners = ["at", "from", "to"].filter((key) => findNodeAtLocation(tree, [...path, key]));
    return corners.reduce(
      (moved, key) =>
        shift(shift(moved, [...path, key, 0], 0, steps.column), [...path, key, 1], 0, steps.row),
      text,
    );
  };
}

/** A distance in whole cells, cut short at the edge of the map. */
function cellSteps(world: World, start: GridCell): (by: Point) => GridCell {
  const { width, height, cellWidth, cellHeight } = world.read(Grid);
  const steps = (cells: number, from: number, size: number) =>
    Math.max(-from, Math.min(size - 1 - from, Math.round(cells)));
  return ({ x, y }) => ({
    column: steps(x / cellWidth, start.column, width),
    row: steps(-y / cellHeight, start.row, height),
  });
}

/** The turn and scale that an entity passes on to its children, as the hierarchy plugin has it. */
function frameOf(world: World, parent: number) {
  const lineage = [];
  for (let id = parent; id !== 0; id = world.has(id, Parent) ? world.read(id, Parent).entity : 0) {
    lineage.push(id);
  }
  const root = lineage.pop() ?? 0;
  let angle = world.has(root, Rotation) ? world.read(root, Rotation).angle : 0;
  let { x: scaleX, y: scaleY } = world.has(root, Scale) ? world.read(root, Scale) : { x: 1, y: 1 };
  for (const id of lineage.reverse()) {
    const local = world.read(id, Parent);
    angle += Math.sign(scaleX * scaleY) * local.angle;
    scaleX *= local.scaleX;
    scaleY *= local.scaleY;
  }
  return { angle, scaleX, scaleY };
}
