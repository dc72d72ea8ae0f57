// The same boids over bitecs, with the grid that a careful programmer would write: a counting sort
// into cells, copies of the fields in that order, three runs of cells to search, and no garbage.
import { addComponent, addEntity, createWorld, query } from "bitecs";
import { ALIGNMENT, COHESION, SEPARATION, SIGHT, SPEED, TOO_CLOSE } from "./boids.ts";

/** The grid covers a square from 0 to `side`. Whoever leaves it counts as in the nearest cell. */
export function bitecsBoids(start: readonly Float32Array[], side: number, deltaTime: number) {
  const count = start[0].length;
  const world = createWorld();
  const [x, y, vx, vy] = start.map((values) => Float32Array.from([0, ...values]));
  const [Position, Velocity] = [
    { x, y },
    { x: vx, y: vy },
  ];
  for (let made = 0; made < count; made++) {
    const id = addEntity(world);
    addComponent(world, id, Position);
    addComponent(world, id, Velocity);
  }
  // With an empty cell all round, so that no search needs to mind the edges.
  const across = Math.ceil(side / SIGHT) + 2;
  const starts = new Int32Array(across * across + 1);
  const [cells, sortedCells, sortedIds] = [0, 1, 2].map(() => new Int32Array(count));
  const [sx, sy, svx, svy] = start.map(() => new Float32Array(count));
  let pairs = 0;

  const cellAlong = (at: number) => Math.min(Math.max((at / SIGHT) | 0, 0), across - 3) + 1;

  function sort(): void {
    const ids = query(world, [Position, Velocity]);
    starts.fill(0);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      cells[index] = cellAlong(y[id]) * across + cellAlong(x[id]);
      starts[cells[index]]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let index = ids.length - 1; index >= 0; index--) {
      const id = ids[index];
      const slot = --starts[cells[index]];
      sortedIds[slot] = id;
      sortedCells[slot] = cells[index];
      sx[slot] = x[id];
      sy[slot] = y[id];
      svx[slot] = vx[id];
      svy[slot] = vy[id];
    }
  }

  function flock(): void {
    pairs = 0;
    for (let slot = 0; slot < count; slot++) {
      const ownX = sx[slot];
      const ownY = sy[slot];
      let near = 0;
      let sumX = 0;
      let sumY = 0;
      let sumVx = 0;
      let sumVy = 0;
      let awayX = 0;
      let awayY = 0;
      for (let row = -1; row <= 1; row++) {
        const cell = sortedCells[slot] + row * across;
        for (let other = starts[cell - 1], end = starts[cell + 2]; other < end; other++) {
          const dx = sx[other] - ownX;
          const dy = sy[other] - ownY;
          const distanceSquared = dx * dx + dy * dy;
          if (distanceSquared >= SIGHT * SIGHT || other === slot) continue;
          near++;
          sumX += dx;
          sumY += dy;
          sumVx += svx[other];
          sumVy += svy[other];
          if (distanceSquared >= TOO_CLOSE * TOO_CLOSE) continue;
          awayX -= dx;
          awayY -= dy;
        }
      }
      pairs += near;
      const share = near > 0 ? 1 / near : 0;
      const steerX = svx[slot] + (sumX * COHESION + sumVx * ALIGNMENT) * share + awayX * SEPARATION;
      const steerY = svy[slot] + (sumY * COHESION + sumVy * ALIGNMENT) * share + awayY * SEPARATION;
      const scale = SPEED / Math.sqrt(steerX * steerX + steerY * steerY);
      const id = sortedIds[slot];
      vx[id] = steerX * scale;
      vy[id] = steerY * scale;
      x[id] = ownX + vx[id] * deltaTime;
      y[id] = ownY + vy[id] * deltaTime;
    }
  }

  return {
    /** Without the unused id 0. */
    columns: [x, y, vx, vy].map((column) => column.subarray(1)),
    neighboursEach: () => pairs / count,
    step(): void {
      sort();
      flock();
    },
  };
}
