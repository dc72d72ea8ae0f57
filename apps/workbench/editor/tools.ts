import { parse } from "jsonc-parser";
import { originOf, type World } from "tickloom";
import { Camera, OnScreen } from "tickloom/components/graphics";
import { Grid, Spawns } from "tickloom/components/grid";
import { el } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";
import { turned } from "../../../io/render/view.ts";
import type { Bench, Drag, PointerTool } from "../bench.ts";
import { lensOf } from "../picking/pose.ts";
import { isVariant } from "../reload/variant.ts";
import type { SceneDocument } from "./document.ts";
import type { Documents } from "./documents.ts";
import { cellsBetween, type GridCell, paintCells } from "./grid-edits.ts";
import { appendItem, CannotEdit } from "./json-edits.ts";
import { toEditor } from "./line-endings.ts";
import { moveOf, roundToPixel, writtenValues } from "./moves.ts";

/** CSS pixels that a press may stray, and still be a click. */
const SLOP = 3;
/** CSS pixels. Smaller cells get no lines between them. */
const SMALLEST_RULED_CELL = 6;

export function moveTool(bench: Bench, documents: Documents): PointerTool {
  return {
    id: "move",
    title: "Move",
    hint: "Drag an entity to change where it starts. Shift keeps to one axis.",
    cursor: "move",
    press(start, pressed) {
      const { engine } = bench.game;
      const id = bench.pick(start, pressed);
      if (id === 0) return undefined;
      bench.selection.select(id);
      const origin = originOf(engine.world, id);
      if (!origin) throw new CannotEdit("It was spawned by a system, so it is not in the text.");
      if (isVariant(engine.world.scene)) {
        throw new CannotEdit(
          "The game has opened a variant of its scene. Reload the page to move things.",
        );
      }
      const document = origin.line === undefined ? undefined : documents.show(origin.file);
      if (!document) throw new CannotEdit("It comes from code or a map, not from a scene's text.");
      if (!documents.session.isCurrent) throw new CannotEdit("The view is behind the text.");
      const { view, scale } = lensOf(bench.game, pressed);
      const zoom = view.scale / view.screenScale / engine.world.read(Camera).zoom;
      const lens = { unitsPerPixel: 1 / scale, zoom };
      const angle = engine.world.has(id, OnScreen) ? 0 : view.angle;
      const move = moveOf(engine.world, id, origin, lens);
      const gesture = document.beginGesture();
      let isDragging = false;
      return {
        // By the pointer and not by the world, since a camera may follow what is dragged.
        move(_, { clientX, clientY, shiftKey }) {
          let [right, up] = [clientX - pressed.clientX, pressed.clientY - clientY];
          isDragging ||= Math.hypot(right, up) > SLOP;
          if (!isDragging) return;
          if (shiftKey) [right, up] = Math.abs(right) > Math.abs(up) ? [right, 0] : [0, up];
          const by = turned(right / scale, up / scale, angle);
          gesture.apply((text) => move(text, by));
        },
        cancel: gesture.cancel,
      };
    },
  };
}

export function addTool(bench: Bench, documents: Documents): PointerTool {
  const prefabs = choice("Prefab", bench, () =>
    Object.keys(bench.game.engine.world.scene.data.prefabs ?? {}).map((name) => [name, name]),
  );
  return {
    id: "add",
    title: "Add",
    hint: "Click to add an entity from the prefab. On a grid it takes a cell, unless Alt is held.",
    cursor: "copy",
    options: prefabs,
    press(point, pressed) {
      const { world } = bench.game.engine;
      const prefab = prefabs.value;
      if (prefabs.length === 0) throw new CannotEdit('The scene has no "prefabs" to add from.');
      const { at } = writtenValues(world.scene.data, { prefab }, Spawns.name);
      if (at !== undefined) {
        const gesture = openFile(documents, world.scene.path).beginGesture();
        gesture.apply((text) => appendItem(text, ["entities"], { prefab }));
        const remark = `Added. It has Spawns, so it starts on a spawn point ${JSON.stringify(at)} and not where you clicked. Paint such a point to start it elsewhere.`;
        return { remark, cancel: gesture.cancel };
      }
      const cell = pressed.altKey ? undefined : cellAt(world, point);
      const grid = cell && isOnMap(world, cell) ? gridIn(world, documents) : undefined;
      const gesture = openFile(documents, grid?.path ?? world.scene.path).beginGesture();
      const { scale } = lensOf(bench.game, pressed);
      const [x, y] = [point.x, point.y].map((value) => roundToPixel(value, 1 / scale));
      gesture.apply((text) =>
        grid && cell
          ? appendItem(text, ["grid", "place"], { prefab, at: [cell.column, cell.row] })
          : appendItem(text, ["entities"], { prefab, components: { Position: { x, y } } }),
      );
      return { cancel: gesture.cancel };
    },
  };
}

export function paintTool(bench: Bench, documents: Documents): PointerTool {
  const brushes = choice("Brush", bench, () => {
    const { world } = bench.game.engine;
    const written = gridIn(world, documents)?.legend;
    const legend =
      typeof written === "string" ? world.scene.data.tables?.legends?.[written] : written;
    return Object.entries({
      ...(legend as object),
      " ": (legend as Record<string, unknown>)?.[" "],
    }).map(([character, meaning]) => [character, `${character}  ${describe(meaning)}`]);
  });
  return {
    id: "paint",
    title: "Paint",
    hint: "Drag to paint the grid's cells. Shift erases.",
    cursor: "cell",
    options: brushes,
    press(point, { shiftKey }): Drag {
      const { world } = bench.game.engine;
      const grid = gridIn(world, documents);
      const first = cellAt(world, point);
      if (!grid || !first)
        throw new CannotEdit('Painting needs a "grid" with "rows" and a "legend".');
      const gesture = openFile(documents, grid.path).beginGesture();
      const brush = shiftKey ? " " : brushes.value;
      const stroke = [first];
      const paint = () => gesture.apply((text) => paintCells(text, stroke, brush));
      paint();
      return {
        move(next) {
          const [, ...cells] = cellsBetween(
            stroke[stroke.length - 1],
            cellAt(world, next) ?? first,
          );
          stroke.push(...cells);
          paint();
        },
        cancel: gesture.cancel,
      };
    },
    draw: (context, toCanvas) => ruleGrid(bench.game.engine.world, context, toCanvas),
  };
}

function openFile(documents: Documents, path: string): SceneDocument {
  const document = documents.show(path);
  if (document) return document;
  throw new CannotEdit("This scene is written in code, so it has no text to edit here.");
}

/** A `select` whose options, each a value and a label, follow the scene. */
function choice(label: string, { game }: Bench, options: () => string[][]): HTMLSelectElement {
  const select = el("select", { className: "tl-field", ariaLabel: label });
  let scene: unknown;
  const fill = () => {
    if (scene === game.engine.world.scene) return;
    scene = game.engine.world.scene;
    const chosen = select.value;
    select.replaceChildren(
      ...options().map(([value, text]) =>
        el("option", { value, selected: value === chosen }, text),
      ),
    );
  };
  game.onReset(fill);
  fill();
  return select;
}

/** A legend's entry in a few words. */
function describe(meaning: unknown): string {
  if (Array.isArray(meaning)) return meaning.map(describe).join(", ");
  if (typeof meaning !== "object" || meaning === null) return String(meaning ?? "empty");
  const { name, prefab, spawnPoint, components = {} } = meaning as Record<string, string>;
  return (
    name ??
    prefab ??
    (spawnPoint ? `spawn point ${spawnPoint}` : Object.keys(components).join(", "))
  );
}

/** The file of the scene that holds its `"grid"`. */
function gridIn(world: World, { session }: Documents) {
  for (const { path, text } of session.files.partsOf(world.scene.path)) {
    const grid: { legend?: unknown } | undefined = parse(toEditor(text))?.grid;
    if (grid) return { path, legend: grid.legend };
  }
  return undefined;
}

function mapOf(world: World) {
  return world.scene.catalogue.resources.get(Grid.name) === Grid ? world.read(Grid) : undefined;
}

function cellAt(world: World, { x, y }: Point): GridCell | undefined {
  const map = mapOf(world);
  return (
    map && {
      column: Math.floor((x - map.left) / map.cellWidth),
      row: Math.floor((map.top - y) / map.cellHeight),
    }
  );
}

function isOnMap(world: World, { column, row }: GridCell): boolean {
  const { width, height } = world.read(Grid);
  return column >= 0 && column < width && row >= 0 && row < height;
}

function ruleGrid(
  world: World,
  context: CanvasRenderingContext2D,
  toCanvas: (point: Point) => Point,
) {
  const map = mapOf(world);
  if (!map) return;
  const { width, height, left, top, cellWidth, cellHeight } = map;
  const near = toCanvas({ x: left, y: top });
  const far = toCanvas({ x: left + width * cellWidth, y: top - height * cellHeight });
  const [across, down] = [far.x - near.x, far.y - near.y];
  context.strokeStyle = "#eceef833";
  context.lineWidth = 1;
  context.beginPath();
  context.rect(near.x, near.y, across, down);
  if (Math.min(across / width, down / height) >= SMALLEST_RULED_CELL) {
    for (let column = 1; column < width; column++)
      context.rect(near.x + (column * across) / width, near.y, 0, down);
    for (let row = 1; row < height; row++)
      context.rect(near.x, near.y + (row * down) / height, across, 0);
  }
  context.stroke();
}
