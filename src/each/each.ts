import { Not } from "bitecs";
import type { Component, NoFields, Resource } from "../ecs/definitions.ts";
import type { Field, Fields } from "../ecs/fields.ts";
import type { ListColumn } from "../ecs/list-column.ts";
import type { QueryTerm } from "../ecs/queries.ts";
import type { Recipe } from "../ecs/world.ts";
import type { EventType } from "../runtime/definitions/events.ts";
import type { Input } from "../runtime/input/input.ts";
import type { List } from "../runtime/state/list.ts";
import type { World } from "../runtime/world.ts";

interface FixedArray<Element> extends Iterable<Element> {
  [index: number]: Element;
  readonly length: number;
}

type Numbers = Readonly<FixedArray<number>>;

type Single<Type> = [Type] extends [readonly (infer Element)[]] ? Element : Type;

/** Only for numbers and colours can a scene write a `between`. */
type IsNumber<Written> = [Extract<Single<Written>, { between: unknown }>] extends [never]
  ? false
  : true;

/** One element of a field, where a colour is `0xRRGGBBAA`. */
type ElementOf<F> =
  F extends Field<infer Value, unknown, infer Written>
    ? IsNumber<Written> extends true
      ? number
      : Single<Value>
    : never;

/** The keys of the fields that a compiled function can use, which leaves out text, rows and lists. */
type UsableKeys<F extends Fields> = {
  [Key in keyof F]: F[Key] extends Field<unknown, ListColumn>
    ? never
    : string extends ElementOf<F[Key]>
      ? never
      : Key;
}[keyof F];

type ArrayKeys<F extends Fields> = {
  [Key in keyof F]: F[Key] extends Field<readonly unknown[]> ? Key : never;
}[keyof F];

/** Fields as a per-entity function sees them: as `world.get` does, but a colour is `0xRRGGBBAA`. */
export type EachValues<F extends Fields> = {
  [Key in Exclude<UsableKeys<F>, ArrayKeys<F>>]: ElementOf<F[Key]>;
} & { readonly [Key in Extract<UsableKeys<F>, ArrayKeys<F>>]: FixedArray<ElementOf<F[Key]>> };

type ReadValues<F extends Fields> = {
  readonly [Key in UsableKeys<F>]: Key extends ArrayKeys<F>
    ? Readonly<FixedArray<ElementOf<F[Key]>>>
    : ElementOf<F[Key]>;
};

/** What `emit` and `add` take: any fields but arrays. */
type GivenValues<F extends Fields> = {
  readonly [Key in Exclude<keyof F, ArrayKeys<F>>]?: ElementOf<F[Key]>;
};

/** What `prepare` gives: numbers, arrays of numbers, and records of these. */
export type Prepared = {
  readonly [key: string]: number | (ArrayLike<number> & Iterable<number>) | Prepared;
};

/** What `prepare` gave, as `run` sees it. */
type PreparedValues<Given> = {
  readonly [Key in keyof Given]: Given[Key] extends number
    ? number
    : Given[Key] extends ArrayLike<number>
      ? Numbers
      : PreparedValues<Given[Key]>;
};

/** Whom a per-entity system finds in `neighbours`. */
export interface NeighbourOptions<Seen extends Named<Component> = Named<Component>> {
  /** A component with `x` and `y`. The system's entities and their neighbours all have it. */
  readonly at: Component;
  /** A neighbour is nearer than this. A function is asked once in each run of the system. */
  readonly within: number | ((world: World) => number);
  /** Neighbours are the enabled entities with all of these, which each has under these keys. */
  readonly components?: Seen;
  /** An entity with any of these is no neighbour. */
  readonly without?: readonly Component[];
}

/** An entity nearby, as it was when the system began. `Seen` is its components, by their keys. */
export type Neighbour<Seen extends Named<Component> = NoFields> = {
  readonly id: number;
  /** Its position, less that of the entity that is running. */
  readonly dx: number;
  readonly dy: number;
  /** `dx * dx + dy * dy` */
  readonly distanceSquared: number;
} & { readonly [Key in keyof Seen]: ReadValues<Seen[Key]["fields"]> };

/** The second argument of `run`. Events and changes take effect after the system, in order of id. */
export interface EachContext<Seen extends Named<Component> = NoFields> {
  /** Seconds in a tick. */
  readonly deltaTime: number;
  readonly tick: number;
  readonly id: number;
  readonly input: Pick<Input, "held" | "pressed" | "released" | "axis" | "pointer">;
  /** The others nearby, for `for…of`. It needs the system's option of the same name. */
  readonly neighbours: Iterable<Neighbour<Seen>>;
  /** From 0 up to, but not including, 1. Each entity has a sequence of its own in each tick. */
  random(): number;
  has(id: number, component: Component): boolean;
  /** Any entity's component, as it was when the system began. */
  read<F extends Fields>(id: number, component: Component<F>): ReadValues<F>;
  emit<F extends Fields>(event: EventType<F>, values?: GivenValues<F>): void;
  spawn(...recipe: Recipe): void;
  /** Without an id, `despawn`, `add` and `remove` act on this entity. They pass over the dead. */
  despawn(id?: number): void;
  add<F extends Fields>(component: Component<F>, values?: GivenValues<F>): void;
  add<F extends Fields>(id: number, component: Component<F>, values?: GivenValues<F>): void;
  remove(component: Component): void;
  remove(id: number, component: Component): void;
}

export type Named<Definition> = Readonly<Record<string, Definition>>;

/** A system written as one function for one entity. */
export interface Each<
  Components extends Named<Component> = Named<Component>,
  Resources extends Named<Resource> = Named<Resource>,
  Lists extends Named<List> = Named<List>,
  Given extends Prepared = Prepared,
  Seen extends Named<Component> = Named<Component>,
> {
  readonly name: string;
  /** It runs for the enabled entities with all of these, which `run` gets under these keys. */
  readonly components: Components;
  /** An entity with any of these is left out. */
  readonly without?: readonly Component[];
  /** `run` can read these, beside its components. */
  readonly resources?: Resources;
  readonly lists?: Lists;
  /** Lets `run` loop over the entities near its own. */
  readonly neighbours?: NeighbourOptions<Seen>;
  /** `"f32"` rounds floating-point arithmetic to 32 bits, which doubles the lanes. */
  readonly precision?: "f32" | "f64";
  /** How many numbers the lists and prepared arrays may hold in all. The default is 1,048,576. */
  readonly arrayCapacity?: number;
  when?(world: World): boolean;
  /**
   * Ordinary code, run once before the entities. What it gives is the third argument of `run`,
   * whose type is known only if this is written above `run`.
   */
  prepare?(world: World): Given;
  run(
    entity: { readonly [Key in keyof Components]: EachValues<Components[Key]["fields"]> } & {
      readonly [Key in keyof Resources]: ReadValues<Resources[Key]["fields"]>;
    } & {
      readonly [Key in keyof Lists]: { readonly length: number } & {
        readonly [Name in keyof Lists[Key]["fields"]]: Numbers;
      };
    },
    context: EachContext<Seen>,
    prepared: PreparedValues<Given>,
  ): void;
}

/** The query for a system's entities, or for their neighbours. */
export function termsOf(
  { components = {}, without = [] }: Pick<NeighbourOptions, "components" | "without">,
  at: Component | undefined,
): QueryTerm[] {
  const required = new Set([...Object.values(components), ...(at ? [at] : [])]);
  return [...required, ...without.map((component) => Not(component))];
}
