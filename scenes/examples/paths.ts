import { defineComponent, defineEach, definePlugin, defineSystem, f32, type World } from "tickloom";
import { Rectangle, Text } from "tickloom/components/graphics";
import { Cell, StepCost, Wall } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import {
  costFrom,
  directionAt,
  flowField,
  gridOf,
  nextCell,
  wouldBlock,
} from "tickloom/systems/grid";
import { stepCosts } from "tickloom/systems/step-costs";

/** `pace` is its speed on dry ground, in cells a second. Lanes let a crowd walk abreast. */
const Beetle = defineComponent("Beetle", { pace: f32(), speed: f32(), laneX: f32(), laneY: f32() });
const IsNest = defineComponent("IsNest");
const IsMarker = defineComponent("IsMarker");

const STEPS = { diagonal: true };
const TICKS_APART = 2;
const HINTS = {
  free: { colour: "#8ff0c4", value: "Build a tower, and the beetles find a new way" },
  taken: { colour: "#ffd479", value: "Take this tower down" },
  needed: { colour: "#ff6b7d", value: "Not here: that would seal the way" },
};

const cellOf = (world: World, name: string) => world.read(world.named(name), Cell);

const walk = defineEach({
  name: "walk",
  components: { beetle: Beetle, position: Position },
  prepare: (world) => ({ flow: flowField(world, cellOf(world, "well"), STEPS) }),
  run({ beetle, position }, { deltaTime, despawn }, { flow }) {
    const point = { x: position.x - beetle.laneX, y: position.y - beetle.laneY };
    const way = directionAt(flow, point);
    position.x += way.x * beetle.speed * deltaTime;
    position.y += way.y * beetle.speed * deltaTime;
    const left = costFrom(flow, { column: Math.floor(point.x), row: Math.floor(-point.y) });
    // It has arrived, or has been walled in.
    if (left === 0 || left === Infinity) despawn();
  },
});

/** A StepCost only guides the search. What mud does to those who wade in is up to the game. */
const wade = defineSystem({
  name: "wade",
  run(world) {
    const map = gridOf(world);
    const { x, y } = world.columns(Position);
    const { speed, pace, laneX, laneY } = world.columns(Beetle);
    for (const id of world.query(Beetle)) {
      const cell = map.cellAt(x[id] - laneX[id], y[id] - laneY[id]);
      const mud =
        cell && map.entitiesAt(cell.column, cell.row).find((it) => world.has(it, StepCost));
      speed[id] = mud ? pace[id] / world.read(mud, StepCost).cost : pace[id];
    }
  },
});

const hatch = defineSystem({
  name: "hatch",
  when: (world) => world.tick % TICKS_APART === 0,
  run(world) {
    const nests = world.query(IsNest);
    const nest = nests[(world.tick / TICKS_APART) % nests.length];
    world.trySpawn("beetle", Position(world.read(nest, Position)));
  },
});

const build = defineSystem({
  name: "build",
  run(world) {
    const map = gridOf(world);
    const { input } = world;
    const isPointing = input.held("point") || input.pressed("build");
    const cell = isPointing ? map.cellAt(input.pointer.x, input.pointer.y) : undefined;
    const cursor = world.named("cursor");
    if (!cell) return world.set(cursor, Rectangle, { outline: 0 });

    const nests = Array.from(world.query(IsNest), (nest) => world.read(nest, Cell));
    const tower = map.entitiesAt(cell.column, cell.row).find((id) => world.has(id, Wall));
    const isNeeded = wouldBlock(world, cell, nests, cellOf(world, "well"), STEPS);
    const hint = tower ? HINTS.taken : isNeeded ? HINTS.needed : HINTS.free;
    world.set(cursor, Position, map.centreOf(cell.column, cell.row));
    world.set(cursor, Rectangle, { outline: 0.08, outlineColour: hint.colour });
    world.set(world.named("hint"), Text, hint);

    if (!input.pressed("build")) return;
    if (tower) world.despawn(tower);
    else if (!isNeeded) world.spawn("tower", Cell(cell));
  },
});

/** Dots the way from each nest. */
const markWays = defineSystem({
  name: "markWays",
  when: (world) => world.tick <= 1 || world.input.pressed("build"),
  run(world) {
    const flow = flowField(world, cellOf(world, "well"), STEPS);
    world.despawnMany(world.query(IsMarker));
    for (const nest of world.query(IsNest)) {
      let cell = world.read(nest, Cell);
      if (costFrom(flow, cell) === Infinity) continue;
      for (; costFrom(flow, cell) > 0; cell = nextCell(flow, cell)) {
        world.trySpawn("marker", Position(gridOf(world).centreOf(cell.column, cell.row)));
      }
    }
  },
});

export const beetles = definePlugin({
  name: "beetles",
  requires: [stepCosts],
  components: [Beetle, IsNest, IsMarker],
  update: [build, markWays, hatch, wade, walk],
});
