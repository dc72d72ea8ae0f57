import { type DefinedComponent, defineComponent, type NoFields } from "../../ecs/definitions.ts";
import { type Fields, oneOf, type Values } from "../../ecs/fields.ts";
import { warnOfMisspelling } from "../../text/suggest.ts";
import { HOOK_NAMES, LifecycleStage, STAGE_FIELD } from "../definitions/behaviour.ts";
import type { Engine } from "./engine.ts";

/** `self` reads and writes this entity's fields of the behaviour, which are all its state. */
export type Hook<F extends Fields = Fields> = (engine: Engine, id: number, self: Values<F>) => void;

/** The functions that a behaviour may have, each called for one entity at a time. */
export interface Hooks<F extends Fields = Fields> {
  /** Once, before any `onStart` of the same batch, whether enabled or not. */
  readonly onInit?: Hook<F>;
  /** Once, the first time that the entity is enabled. */
  readonly onStart?: Hook<F>;
  readonly onEarlyUpdate?: Hook<F>;
  readonly onUpdate?: Hook<F>;
  readonly onLateUpdate?: Hook<F>;
  readonly onEnabled?: Hook<F>;
  readonly onDisabled?: Hook<F>;
  /** Once for each `onInit`: on destroy, despawn, removal, a scene change or a stop. */
  readonly onDeinit?: Hook<F>;
}

/** A component with lifecycle hooks. */
export function defineBehaviour<const Name extends string, F extends Fields = NoFields>(
  name: Name,
  { fields, ...hooks }: { readonly fields?: F } & Hooks<NoInfer<F>>,
): DefinedComponent<F, Name> {
  warnOfMisspelling(name, hooks, ["fields", ...HOOK_NAMES]);
  const withStage = {
    ...fields,
    [STAGE_FIELD]: { ...oneOf(LifecycleStage), hidden: true },
  } as Fields;
  return Object.assign(defineComponent(name, withStage as F), { hooks });
}
