import type { input } from "zod/v4/core";
import type { Component, Resource } from "../ecs/definitions.ts";
import type { Fields, Written } from "../ecs/fields.ts";
import type { Table } from "../ecs/table.ts";
import type { Relation } from "../relations/relation.ts";
import type { core } from "../runtime/definitions/catalogue.ts";
import type { DefinedBy, Plugin } from "../runtime/definitions/plugin.ts";
import type { SceneKey } from "./scene-key.ts";

type Loose = Readonly<Record<string, unknown>>;

/** Children by name. One that is inherited is changed field by field, or left out with null. */
type Children<Components, Prefab extends string, Relations> = Readonly<
  Record<string, ChildData<Components, Prefab, Relations> | null>
>;

interface ChildData<Components, Prefab extends string, Relations> {
  /** Replaces an inherited child of the same name altogether. */
  readonly prefab?: Prefab;
  readonly enabled?: boolean;
  readonly components?: Components;
  readonly relations?: Relations;
  readonly children?: Children<Components, Prefab, Relations>;
}

/** A prefab as a scene writes it: a template that entities and other prefabs start from. */
export interface PrefabData<Components = Loose, Prefab extends string = string, Relations = Loose> {
  readonly extends?: Prefab;
  readonly components?: Components;
  readonly relations?: Relations;
  readonly children?: Children<Components, Prefab, Relations>;
}

/** One entry of a scene's `"entities"`: an entity, or `count` of them. */
export interface EntityData<Components = Loose, Prefab extends string = string, Relations = Loose> {
  readonly name?: string;
  readonly prefab?: Prefab;
  readonly count?: number;
  /** `true` for a pool of `count`, or the pool's size. */
  readonly pool?: boolean | number;
  readonly enabled?: boolean;
  readonly components?: Components;
  readonly relations?: Relations;
  readonly children?: Children<Components, Prefab, Relations>;
}

interface Settings {
  readonly version?: 1;
  readonly name?: string;
  readonly seed?: number;
  readonly tickRate?: number;
  readonly capacity?: number;
  readonly include?: readonly string[];
}

/** What a scene file holds, unchecked. `defineScene` checks the same data at compile time. */
export interface SceneData extends Settings {
  readonly plugins?: readonly (Plugin | string)[];
  readonly resources?: Loose;
  readonly tables?: Readonly<Record<string, Loose | undefined>>;
  readonly prefabs?: Readonly<Record<string, PrefabData>>;
  readonly entities: readonly EntityData[];
  readonly [pluginKey: string]: unknown;
}

/** A scene's path, or its data. */
export type SceneSource = string | SceneData;

type WrittenFields<F extends Fields> = keyof F extends never ? Record<string, never> : Written<F>;

type FieldsByName<Defined extends Component | Resource> = {
  readonly [D in Defined as D["name"]]?: WrittenFields<D["fields"]>;
};

/** A name, a list of names, or fields by name. Null leaves out what is inherited. */
type Targets<F extends Fields> =
  string | readonly string[] | Readonly<Record<string, WrittenFields<F> | null>> | null;

type TargetsByName<Defined extends Relation> = [Defined] extends [never]
  ? Record<string, never>
  : { readonly [D in Defined as D["name"]]?: Targets<D["fields"]> };

type RowsByName<Defined extends Table> = {
  readonly [D in Defined as D["name"]]?: Readonly<Record<string, input<D["row"]>>>;
};

type KeysByName<Defined extends SceneKey> = {
  readonly [D in Defined as D["name"]]?: input<D["schema"]>;
};

type ComponentsOf<Defined> = FieldsByName<Extract<Defined, Component>>;

type RelationsOf<Defined> = TargetsByName<Extract<Defined, Relation>>;

type TypedPrefab<Defined, Prefab extends string> = PrefabData<
  ComponentsOf<Defined>,
  Prefab,
  RelationsOf<Defined>
>;

/** A plugin's own key of this name comes first. */
type Players<Defined> = [
  Extract<Defined, { readonly name: "players"; readonly kind: "table" | "scene key" }>,
] extends [never]
  ? { readonly players?: number }
  : unknown;

type TypedScene<Defined, Prefab extends string> = Settings &
  Players<Defined> & {
    readonly resources?: FieldsByName<Extract<Defined, Resource>>;
    readonly tables?: RowsByName<Extract<Defined, Table>>;
    readonly entities: readonly EntityData<ComponentsOf<Defined>, Prefab, RelationsOf<Defined>>[];
  } & RowsByName<Extract<Defined, Table>> &
  KeysByName<Extract<Defined, SceneKey>>;

type DefinedFor<P> = DefinedBy<P | typeof core>;

/** An included file may bring prefabs that the compiler cannot see. */
type PrefabName<Own, Included> = [Included] extends [never] ? Own : string;

/** A scene in TypeScript: the same data as a scene file, checked against the plugins that it lists. */
export function defineScene<
  const P extends Plugin = never,
  Prefab extends string = never,
  Included extends string = never,
>(
  scene: {
    readonly plugins?: readonly P[];
    readonly include?: readonly Included[];
    readonly prefabs?: Readonly<
      Record<Prefab, NoInfer<TypedPrefab<DefinedFor<P>, PrefabName<Prefab, Included>>>>
    >;
  } & NoInfer<TypedScene<DefinedFor<P>, PrefabName<Prefab, Included>>>,
): SceneData {
  return scene as object as SceneData;
}
