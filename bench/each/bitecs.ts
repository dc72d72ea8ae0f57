// The same arithmetic as systems.ts, as plain loops over a bitecs query.
import { addComponent, addEntity, createWorld, query } from "bitecs";
import { MILLION, TICK_RATE } from "../bodies.ts";
import { BOX, DRAG, GOAL, PULL } from "./systems.ts";

const world = createWorld({ deltaTime: 1 / TICK_RATE, box: { ...BOX }, goal: { ...GOAL } });
const Position = { x: new Float32Array(MILLION + 1), y: new Float32Array(MILLION + 1) };
const Velocity = { x: new Float32Array(MILLION + 1), y: new Float32Array(MILLION + 1) };
for (let made = 0; made < MILLION; made++) {
  const id = addEntity(world);
  addComponent(world, id, Position);
  addComponent(world, id, Velocity);
}

/** Without the unused id 0. */
export const columns = [Position.x, Position.y, Velocity.x, Velocity.y].map((column) =>
  column.subarray(1),
);

function bounce(): void {
  const { deltaTime } = world;
  const { left, right, bottom, top } = world.box;
  const { x, y } = Position;
  const { x: vx, y: vy } = Velocity;
  const ids = query(world, [Position, Velocity]);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    x[id] += vx[id] * deltaTime;
    y[id] += vy[id] * deltaTime;
    if (x[id] < left || x[id] > right) vx[id] = -vx[id];
    if (y[id] < bottom || y[id] > top) vy[id] = -vy[id];
  }
}

function seek(): void {
  const { deltaTime } = world;
  const { x: goalX, y: goalY, radius } = world.goal;
  const { x, y } = Position;
  const { x: vx, y: vy } = Velocity;
  const ids = query(world, [Position, Velocity]);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    const dx = goalX - x[id];
    const dy = goalY - y[id];
    const distance = Math.sqrt(dx * dx + dy * dy);
    let speedX = vx[id];
    let speedY = vy[id];
    if (distance > radius) {
      speedX += (dx / distance) * PULL * deltaTime;
      speedY += (dy / distance) * PULL * deltaTime;
    }
    const kept = 1 - Math.sqrt(speedX * speedX + speedY * speedY) * DRAG * deltaTime;
    vx[id] = speedX * kept;
    vy[id] = speedY * kept;
    x[id] += vx[id] * deltaTime;
    y[id] += vy[id] * deltaTime;
  }
}

export const LOOPS = { bounce, seek };
