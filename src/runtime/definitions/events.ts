import {
  type Component,
  checkDefaults,
  type NoFields,
  type PresentationOption,
} from "../../ecs/definitions.ts";
import { defaultOf, type Fields, type Values } from "../../ecs/fields.ts";
import type { World } from "../world.ts";

/** A kind of message that systems emit and that watchers and IO receive. */
export interface EventType<F extends Fields = Fields> {
  readonly kind: "event";
  readonly name: string;
  readonly fields: F;
  /** @internal */
  readonly defaults: object;
}

/** One event as IO receives it. */
export interface EmittedEvent<F extends Fields = Fields> {
  readonly type: EventType<F>;
  readonly tick: number;
  readonly values: Readonly<Values<F>>;
}

/** For a plugin's `events`: a message that `world.emit` sends and `watch` answers. */
export function defineEvent<F extends Fields = NoFields>(
  name: string,
  fields: F = {} as F,
): EventType<F> {
  checkDefaults(name, fields);
  return { kind: "event", name, fields, defaults: defaultsOf(fields) };
}

export function defaultsOf(fields: Fields): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, defaultOf(field)]));
}

/** The option of a listener that does not keep the events that it is given. */
export interface BorrowedOption {
  /** It then gets an object that the engine may reuse, so hearing an event leaves no garbage. */
  readonly borrowed?: boolean;
}

/** A plugin's answer to an event, as `watch` makes it. */
export interface Watcher extends PresentationOption, BorrowedOption {
  readonly name: string;
  readonly event: EventType;
  /** If set, `run` is called for each enabled entity that has this component. */
  readonly listener: Component | undefined;
  run(world: World, values: object, id: number): void;
}

/** For a plugin's `watchers`: `run` is called for each such event, after the system that emitted it. */
export function watch<F extends Fields>(
  event: EventType<F>,
  run: (world: World, event: Readonly<Values<F>>) => void,
  options?: PresentationOption & BorrowedOption,
): Watcher;
/** Calls `run` once for each entity that has the `listener` component. */
export function watch<F extends Fields>(
  event: EventType<F>,
  listener: Component,
  run: (world: World, event: Readonly<Values<F>>, id: number) => void,
  options?: PresentationOption & BorrowedOption,
): Watcher;
export function watch(event: EventType, ...rest: unknown[]): Watcher {
  const { presentation, borrowed } = (
    typeof rest.at(-1) === "function" ? {} : (rest.pop() ?? {})
  ) as PresentationOption & BorrowedOption;
  const run = rest.pop() as Watcher["run"];
  const listener = rest.pop() as Component | undefined;
  const name = run.name || `a watcher of ${event.name}`;
  return { name, event, listener, run, presentation, borrowed };
}
