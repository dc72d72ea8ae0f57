import { defineEach, defineResource, type EachContext, type EachValues, f64 } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";

export const BOX = { left: -500, right: 500, bottom: -500, top: 500 };
export const GOAL = { x: 20, y: -10, radius: 150 };
/** Units a second squared. */
export const PULL = 30;
/** The share of its velocity that a body loses in a second, for each unit of speed. */
export const DRAG = 0.01;

export const Box = defineResource("Box", { left: f64(), right: f64(), bottom: f64(), top: f64() });
export const Goal = defineResource("Goal", { x: f64(), y: f64(), radius: f64() });

interface Body {
  readonly position: EachValues<typeof Position.fields>;
  readonly velocity: EachValues<typeof Velocity.fields>;
}

function bounce(
  { position, velocity, box }: Body & { box: typeof BOX },
  { deltaTime }: EachContext,
) {
  position.x += velocity.x * deltaTime;
  position.y += velocity.y * deltaTime;
  if (position.x < box.left || position.x > box.right) velocity.x = -velocity.x;
  if (position.y < box.bottom || position.y > box.top) velocity.y = -velocity.y;
}

function seek(
  { position, velocity, goal }: Body & { goal: typeof GOAL },
  { deltaTime }: EachContext,
) {
  const dx = goal.x - position.x;
  const dy = goal.y - position.y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  let { x, y } = velocity;
  if (distance > goal.radius) {
    x += (dx / distance) * PULL * deltaTime;
    y += (dy / distance) * PULL * deltaTime;
  }
  const kept = 1 - Math.sqrt(x * x + y * y) * DRAG * deltaTime;
  velocity.x = x * kept;
  velocity.y = y * kept;
  position.x += velocity.x * deltaTime;
  position.y += velocity.y * deltaTime;
}

const components = { position: Position, velocity: Velocity };

export const SYSTEMS = {
  bounce: {
    f64: defineEach({ name: "bounce", components, resources: { box: Box }, run: bounce }),
    f32: defineEach({
      name: "bounce",
      components,
      resources: { box: Box },
      precision: "f32",
      run: bounce,
    }),
  },
  seek: {
    f64: defineEach({ name: "seek", components, resources: { goal: Goal }, run: seek }),
    f32: defineEach({
      name: "seek",
      components,
      resources: { goal: Goal },
      precision: "f32",
      run: seek,
    }),
  },
};

export type Work = keyof typeof SYSTEMS;
