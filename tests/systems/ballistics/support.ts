import type { Backend, Engine } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { play } from "../../support/play.ts";

export const BACKENDS: Backend[] = ["simd", "scalar"];

export interface Setting {
  readonly position?: { x?: number; y?: number };
  readonly velocity?: { x?: number; y?: number };
  readonly radius?: number;
  readonly gravity?: { x?: number; y?: number };
  readonly bounds?: Record<string, number>;
  readonly tickRate?: number;
}

/** A scene of one body, named "ball". */
export function launch(backend: Backend, setting: Setting): Promise<Engine> {
  const { position = {}, velocity = {}, radius = 0, gravity = {}, bounds = {} } = setting;
  const components = { Position: position, Velocity: velocity, Ballistic: { radius } };
  return play(
    {
      plugins: ["ballistics"],
      tickRate: setting.tickRate ?? 60,
      resources: { Gravity: gravity, Bounds: bounds },
      entities: [{ name: "ball", components }],
    },
    { backend },
  );
}

export function ballOf({ world }: Engine) {
  const { x, y } = world.read(world.named("ball"), Position);
  const { x: vx, y: vy } = world.read(world.named("ball"), Velocity);
  return { x, y, vx, vy };
}
