import type { Plugin } from "tickloom";
import type * as z from "zod/mini";
import type { Cast, Condition, Effect } from "./fight.ts";

/** A kind of effect, with the fields that one place in a table gives it. */
export class EffectNode implements Effect {
  readonly steps: number;

  constructor(
    private readonly kind: EffectKind,
    private readonly fields: Record<string, unknown>,
  ) {
    const children = Object.values(fields)
      .flat()
      .filter((value) => value instanceof EffectNode);
    this.steps = 1 + (kind.repeats ?? 1) * children.reduce((sum, { steps }) => sum + steps, 0);
  }

  run(cast: Cast): boolean {
    return this.kind.run(cast, this.fields);
  }

  worth(cast: Cast): number {
    return this.kind.worth?.(cast, this.fields) ?? 0;
  }
}

/** Schemas for the fields of an effect that depend on the scene. */
export interface EffectParts {
  readonly effect: z.ZodMiniType<Effect>;
  readonly condition: z.ZodMiniType<Condition>;
}

export interface EffectKind<Shape extends z.core.$ZodShape = z.core.$ZodShape> {
  /** What the tables write as `"kind"`. */
  readonly name: string;
  /** The zod schemas of its other keys. */
  fields?(parts: EffectParts): Shape;
  /** The most times that it runs each effect inside it; 1 by default. */
  readonly repeats?: number;
  /** Gives whether it changed anything. A move that changes nothing has failed. */
  run(cast: Cast, fields: z.output<z.ZodMiniObject<Shape>>): boolean;
  /**
   * For the computer player: the good that it would do the user, where 1 is as good as taking a
   * full bar of the foe's HP. It must not change the world or draw random numbers.
   */
  worth?(cast: Cast, fields: z.output<z.ZodMiniObject<Shape>>): number;
}

/** A new kind of effect for moves and abilities. Add it to a plugin with `withEffects`. */
export function defineEffect<Shape extends z.core.$ZodShape>(kind: EffectKind<Shape>): EffectKind {
  return kind as EffectKind;
}

export interface WithEffects {
  readonly effects: readonly EffectKind[];
}

/** The plugin, and with it these kinds of effect for the moves and abilities of its scenes. */
export function withEffects<P extends Plugin<unknown>>(
  plugin: P,
  effects: readonly EffectKind[],
): P & WithEffects {
  return { ...plugin, effects };
}

export function effectKindsOf(plugins: readonly (Plugin & Partial<WithEffects>)[]): EffectKind[] {
  return plugins.flatMap(({ effects = [] }) => effects);
}

/** The worth to the user of something that is worth `gain` to the target. */
export function forTarget({ user, target }: Cast, gain: number): number {
  return target === user ? gain : -gain;
}
