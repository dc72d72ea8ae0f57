import {
  defineComponent,
  defineEach,
  definePlugin,
  f64,
  i16,
  Random,
  restore,
  resume,
  Snapshot,
  type World,
} from "tickloom";
import { Cell, StepCost } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { nodeThreads } from "tickloom/io/node";
import {
  costFrom,
  directionAt,
  findPath,
  flowField,
  gridOf,
  nearestReachable,
  nextCell,
  wouldBlock,
} from "tickloom/systems/grid";
import { describe, expect, test, vi } from "vitest";
import { play } from "../../support/play.ts";
import { COSTS, isSame, Reference, type Spot } from "./reference-paths.ts";
import { legend as plain, playRows, sceneOf } from "./support.ts";

const legend = {
  ...plain,
  "~": { components: { StepCost: { cost: COSTS["~"], affects: 1 } } },
  // Of two in one cell, the higher counts.
  "%": [{ components: { StepCost: { cost: COSTS["%"] } } }, { components: { StepCost: {} } }],
  "=": { components: { StepCost: { cost: COSTS["="] } } },
};

const at = (column: number, row: number) => ({ column, row });
const open = (...rows: string[]) => playRows(rows, [{ name: "hero" }], { legend });
const written = (path?: Spot[]) => path?.map(({ column, row }) => `${column},${row}`).join(" ");

describe("a path", () => {
  test("lists the cells after the start, and goes round mud if that is cheaper", async () => {
    const { world } = await open(" % ", "   ", " ~ ");
    expect(written(findPath(world, at(0, 0), at(2, 0)))).toBe("0,1 1,1 2,1 2,0");
    expect(written(findPath(world, at(0, 2), at(2, 2), { mover: 2 }))).toBe("1,2 2,2");
    expect(findPath(world, at(1, 1), at(1, 1))).toEqual([]);
  });

  test("takes a diagonal only where it cuts no corner", async () => {
    const { world } = await open(" # ", "   ", "   ");
    const path = findPath(world, at(0, 0), at(1, 2), { diagonal: true });
    expect(written(path)).toBe("0,1 1,2");
    expect(written(findPath(world, at(0, 0), at(1, 1), { diagonal: true }))).toBe("0,1 1,1");
  });

  test("to a goal that is sealed, in a wall or off the map is undefined, but has a nearest cell", async () => {
    const { world } = await open("  # ", "  ##");
    const goals = [at(3, 0), at(2, 1), at(-5, 9)];
    expect(goals.map((goal) => findPath(world, at(0, 0), goal))).toEqual(Array(3).fill(undefined));
    const nearest = goals.map((goal) => nearestReachable(world, at(0, 0), goal));
    expect(nearest).toEqual([at(1, 0), at(1, 1), at(0, 1)]);
  });

  test("from something that is no cell is an error", async () => {
    const { world } = await open("  ");
    expect(() => findPath(world, { x: 1, y: 0 } as never, at(0, 0))).toThrow(
      'Expected a cell such as { column: 3, row: 0 }, not {"x":1,"y":0}.',
    );
    expect(() => flowField(world, at(0.5, 0))).toThrow("map.cellAt(x, y)");
  });
});

function stepToward(world: World, scout: number, goal: { column: number; row: number }): void {
  const from = world.read(scout, Cell);
  const to = nearestReachable(world, from, goal) ?? from;
  const [next] = findPath(world, from, to, { diagonal: true }) ?? [];
  if (next) gridOf(world).place(scout, next.column, next.row);
}

test("a scout gets as near to a sealed goal as it can, and stays", async () => {
  const { edit, cellOf, hero } = await playRows(["H  # ", "   # "]);
  const trail = [0, 1, 2].map(() => {
    edit((_, world) => stepToward(world, hero, at(4, 1)));
    return cellOf(hero)[0];
  });
  expect([trail, cellOf(hero)]).toEqual([
    [1, 2, 2],
    [2, 1],
  ]);
});

test("a cost that is written to the column counts after `refresh`, and one of 0 is an error", async () => {
  const { edit } = await open(" ~ ");
  const costWith = (cost: number) =>
    edit((map, world) => {
      flowField(world, at(2, 0));
      world.columns(StepCost).cost[world.only(StepCost)] = cost;
      map.refresh();
      return costFrom(flowField(world, at(2, 0)), at(0, 0));
    });
  expect(costWith(9)).toBe(10);
  expect(() => costWith(0)).toThrow("The StepCost at column 1, row 0 is 0.");
});

test("a flow field points at the middle of the next cell, wherever the map lies", async () => {
  const more = { legend, cellSize: [8, 6] as [number, number], left: 100, top: 50 };
  const { world } = await playRows(["  # ", "  ##"], [{ name: "hero" }], more);
  const flow = flowField(world, at(1, 1), { diagonal: true });
  expect(directionAt(flow, { x: 104, y: 47 })).toEqual({ x: 0.8, y: -0.6 });
  expect(directionAt(flow, { x: 112, y: 40 })).toEqual({ x: 0, y: 1 });
  // On the goal, cut off, off the map, and nowhere.
  for (const x of [112, 128, 99, Number.NaN]) {
    expect(directionAt(flow, { x, y: x === 112 ? 41 : 47 })).toEqual({ x: 0, y: 0 });
  }
  expect(flowField(world, at(1, 1), { diagonal: true }).next).toBe(flow.next);
});

function randomRows(random: Random): string[] {
  const [width, height] = [random.integer(1, 7), random.integer(2, 6)];
  const things = [...random.pick(["   #", "    ##-", "     #-~~%", "    #~%=="])];
  const cells = Array.from({ length: width * height }, () => random.pick(things));
  if (random.chance(0.4)) {
    const [left, right] = random.shuffle([...cells.keys()]);
    [cells[left], cells[right]] = ["<", ">"];
  }
  return Array.from({ length: height }, (_, row) =>
    cells.slice(row * width, (row + 1) * width).join(""),
  );
}

const rounded = (cost: number) => Math.round(cost * 1e6) / 1e6;

test("on random maps every answer agrees with a search of all steps", async () => {
  const seen = { sealed: 0, long: 0, blocks: 0, spares: 0 };
  for (let seed = 1; seed <= 120; seed++) {
    const random = new Random(seed);
    const rows = randomRows(random);
    const options = { mover: random.pick([1, 1, 2]), diagonal: random.chance(0.5) };
    const { world } = await open(...rows);
    const reference = new Reference(rows, options);
    const { cells } = reference;
    const [goal, other, wall] = [0, 1, 2].map(() => random.pick(cells));
    const costOf = (from: Spot, path?: Spot[]) =>
      path?.reduce((sum, to, index) => sum + reference.step(path[index - 1] ?? from, to), 0);
    const label = `seed ${seed}`;

    const toGoal = reference.costsTo([goal]);
    const paths = cells.map((cell) => findPath(world, cell, goal, options));
    const pathCosts = cells.map((cell, index) => costOf(cell, paths[index]) ?? Infinity);
    expect(pathCosts.map(rounded), label).toEqual(toGoal.map(rounded));
    expect(
      paths.filter((path) => !isSame(path?.at(-1) ?? goal, goal)),
      label,
    ).toEqual([]);

    const toEither = reference.costsTo([goal, other]);
    const flow = flowField(world, [goal, other], options);
    const byNextCell = cells.map((cell) => {
      const next = nextCell(flow, cell);
      return costFrom(flow, next) + (isSame(next, cell) ? 0 : reference.step(cell, next));
    });
    expect(
      cells.map((cell) => rounded(costFrom(flow, cell))),
      label,
    ).toEqual(toEither.map(rounded));
    expect(byNextCell.map(rounded), label).toEqual(toEither.map(rounded));

    const gapOf = (cell?: Spot) =>
      cell ? Math.hypot(cell.column - goal.column, cell.row - goal.row) : Infinity;
    const reachable = cells.filter((cell) => findPath(world, other, cell, options));
    const nearest = nearestReachable(world, other, goal, options);
    expect(rounded(gapOf(nearest)), label).toBe(rounded(Math.min(...reachable.map(gapOf))));
    if (nearest) expect(reachable, label).toContainEqual(nearest);

    seen.sealed += Number(nearest && !isSame(nearest, goal)) || 0;
    seen.long += Number(paths.some((path) => (path?.length ?? 0) > 6));
    if (!reference.isOpen(wall) || "<>".includes(rows[wall.row][wall.column])) continue;
    const walled = rows.map((line, row) =>
      row === wall.row ? [...line].with(wall.column, "#").join("") : line,
    );
    const after = new Reference(walled, options).costsTo([goal]);
    const blocks = cells.map(
      (cell, index) =>
        toGoal[index] < Infinity && (after[index] === Infinity || isSame(cell, wall)),
    );
    expect(
      cells.map((cell) => wouldBlock(world, wall, cell, goal, options)),
      label,
    ).toEqual(blocks);
    expect(wouldBlock(world, wall, cells, [goal], options), label).toBe(blocks.includes(true));
    seen[blocks.filter(Boolean).length > 1 ? "blocks" : "spares"]++;
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(10);
});

test("after changes and a rewind, answers are those of a world that has kept nothing", async () => {
  const random = new Random(5);
  const rows = Array(6).fill(" ".repeat(6));
  const { engine, edit, world } = await open(...rows);
  const answers = (of: World) => [
    findPath(of, at(0, 0), at(5, 5)),
    nearestReachable(of, at(5, 0), at(0, 5), { diagonal: true }),
    flowField(of, at(5, 5), { diagonal: true }),
  ];
  const past = [new Snapshot(world)];
  for (let turn = 0; turn < 60; turn++) {
    if (turn % 7 === 6) restore(engine, random.pick(past));
    else {
      edit((map) => {
        answers(world);
        const cell = at(random.integer(0, 5), random.integer(0, 5));
        const [there] = map.entitiesAt(cell.column, cell.row);
        const cost = StepCost({ cost: random.between(0.2, 9) });
        if (there === undefined) world.spawn(random.chance(0.4) ? "wall" : cost, Cell(cell));
        else if (random.chance(0.5)) world.despawn(there);
        else world.add(there, StepCost, { cost: random.between(0.2, 9) });
        const within = answers(world);
        map.refresh();
        expect(within).toEqual(answers(world));
      });
    }
    past.push(new Snapshot(world));
    expect(answers(engine.world), `turn ${turn}`).toEqual(
      answers(resume(new Snapshot(world)).world),
    );
  }
});

describe("a compiled system", () => {
  const Reading = defineComponent("Reading", {
    x: f64(),
    y: f64(),
    cost: f64(),
    column: i16(),
    row: i16(),
  });
  const flowsOf = (world: World) => ({
    out: flowField(world, at(4, 0), { diagonal: true }),
    back: flowField(world, at(0, 2)),
  });
  const read = defineEach({
    name: "read",
    components: { position: Position, reading: Reading },
    prepare: flowsOf,
    run({ position, reading }, _, { out, back }) {
      const cell = { column: Math.floor(position.x), row: Math.floor(-position.y) };
      const way = directionAt(out, position);
      const next = nextCell(back, cell);
      reading.x = way.x;
      reading.y = way.y;
      reading.cost = costFrom(back, cell);
      reading.column = next.column;
      reading.row = next.row;
    },
  });
  const reader = definePlugin({ name: "reader", components: [Reading], update: [read] });

  test.each([
    ["the scalar body", { backend: "scalar" }, 500, { body: "scalar" }],
    ["SIMD and two threads", { threads: nodeThreads(2) }, 40_000, { body: "simd", threads: 2 }],
  ] as const)("reads flow fields as plain code does, on %s", async (_, options, count, report) => {
    const Position = { x: { between: [-1, 6] }, y: { between: [-4, 1] } };
    const crowd = { count, pool: true, components: { Position, Reading: {} } };
    const scene = sceneOf({ rows: [" ~   ", " #%##", "  =# "], legend }, [crowd] as never);
    const engine = await play({ ...scene, plugins: ["step-costs", reader] }, options);
    const { world } = engine;
    await vi.waitFor(() => {
      engine.step();
      expect(read.report?.(world)).toMatchObject(report);
    }, 20_000);
    engine.step();
    expect(mismatches(world)).toEqual([]);
    engine.stop();
  });

  function mismatches(world: World): number[] {
    const { out, back } = flowsOf(world);
    return [...world.query(Reading)].filter((id) => {
      const point = world.read(id, Position);
      const cell = at(Math.floor(point.x), Math.floor(-point.y));
      const wanted = {
        ...directionAt(out, point),
        cost: costFrom(back, cell),
        ...nextCell(back, cell),
      };
      return String(Object.values(world.read(id, Reading))) !== String(Object.values(wanted));
    });
  }
});
