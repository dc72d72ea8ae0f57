import type { Component } from "../../ecs/definitions.ts";
import { defineEnum } from "../../ecs/fields.ts";

export const HOOK_NAMES = [
  "onInit",
  "onStart",
  "onEarlyUpdate",
  "onUpdate",
  "onLateUpdate",
  "onEnabled",
  "onDisabled",
  "onDeinit",
] as const;

export type HookName = (typeof HOOK_NAMES)[number];

/** What hooks get as their first argument. A simulation passes it on and never looks at it. */
export type HookContext = unknown;

/** A component with hooks, as a simulation sees it. */
export interface Behaviour extends Component {
  readonly hooks: {
    readonly [Name in HookName]?: (context: HookContext, id: number, self: object) => void;
  };
}

/** How far a behaviour has come on one entity. It is a column, so it rewinds with the rest. */
export const LifecycleStage = defineEnum(["new", "initialised", "started", "ended"]);
export const STAGE_FIELD = "$stage";

export function isBehaviour(component: Component): component is Behaviour {
  return "hooks" in component;
}
