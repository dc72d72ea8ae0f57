import * as z from "zod/mini";
import type { Table } from "../ecs/table.ts";
import type { Relation } from "../relations/relation.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { JsonObject } from "../runtime/json.ts";
import { gatherDocuments, readSource } from "./documents.ts";
import { CHILD_KEYS, ENTITY_KEYS, PREFAB_KEYS, SETTINGS } from "./format.ts";
import type { SceneHost } from "./host.ts";
import { SCENE_VERSION } from "./limits.ts";
import { resolvePlugins } from "./plugins.ts";
import { Problems, type Source } from "./problems.ts";
import { fieldsSchema } from "./schema-fields.ts";
import { isWritable } from "./values.ts";

/** A plugin's entry that is a path, not a name. */
const PATH = /^\.{0,2}[/\\]|\.m?[jt]s$/;

/** A scene that may hold more than any catalogue here knows. */
const BRINGS_MORE = {
  anyOf: [
    { required: ["include"] },
    {
      required: ["plugins"],
      properties: { plugins: { contains: { type: "string", pattern: PATH.source } } },
    },
  ],
};

/** The JSON Schema, for editors, of scenes that use these plugins and no others. */
export function sceneSchema(catalogue: Catalogue): JsonObject {
  const { values, names, definitions } = describe([catalogue], z.string());
  return { ...toJson(values, definitions), allOf: [names] };
}

/**
 * The schema for the plugins that a scene lists, even if the rest of it is invalid or, with no
 * scene, for all that the host knows by name.
 */
export async function readSceneSchema(host: SceneHost, path?: string): Promise<JsonObject> {
  const catalogueOf = async (source: Source) => {
    const documents = await gatherDocuments(host, source, new Problems());
    return (await resolvePlugins(host, documents, new Map())).catalogue;
  };
  if (path !== undefined) {
    return sceneSchema(await catalogueOf(await readSource(host, path, new Problems())));
  }
  const defaults = (host.defaultPlugins ?? []).map(({ name }) => name);
  const known = [...defaults, ...Object.keys(host.plugins ?? {})];
  // A catalogue for each, since two games may well define the same name.
  const catalogues = await Promise.all(
    [[], ...known.map((name) => [name])].map((plugins) =>
      catalogueOf({ file: "(schema)", value: { plugins } }),
    ),
  );
  const plugin = z.union([z.enum(known), z.string().check(z.regex(PATH))]);
  const { values, names, definitions } = describe(catalogues, plugin);
  // A scene's own plugin may reuse a name, such as "Ball", from any plugin but a default one.
  const defaultsOnly = describe(catalogues.slice(0, 1), plugin).values;
  return {
    ...toJson(z.union([values, defaultsOnly]), definitions),
    if: BRINGS_MORE,
    else: { allOf: [{ $ref: "#/anyOf/0" }, names] },
  };
}

function toJson(scene: z.ZodMiniType, more: JsonObject): JsonObject {
  // Draft 7 is the latest that every editor reads.
  const schema = z.toJSONSchema(scene, {
    target: "draft-7",
    io: "input",
    reused: "ref",
    unrepresentable: "any",
  });
  const definitions = { ...(schema.definitions as object), ...more };
  return { title: "Tickloom scene", ...(schema as object), definitions };
}

/** `values` checks all that has a known name, and `names` refuses any other name. */
function describe(catalogues: readonly Catalogue[], plugin: z.ZodMiniType) {
  const all = <Item>(of: (catalogue: Catalogue) => ReadonlyMap<string, Item>) => [
    ...new Set(catalogues.flatMap((catalogue) => [...of(catalogue).values()])),
  ];
  const rows = ({ row }: Table) => z.record(z.string(), row);
  const components = byName(all((it) => it.components).filter(isWritable), fieldsSchema);
  const resources = byName(
    all((it) => it.resources),
    fieldsSchema,
  );
  const relations = byName(
    all((it) => it.relations),
    targetsSchema,
  );
  const tables = all((it) => it.tables);
  const topLevel = [...tables.filter((table) => table.topLevel), ...all((it) => it.sceneKeys)];
  const children: z.ZodMiniType = z.record(z.string(), z.nullable(z.lazy(() => child)));
  const holder = (keys: object) =>
    z.partial(z.strictObject({ ...keys, components, relations, children }));
  const child = holder(CHILD_KEYS);

  const pluginKeys = byName(topLevel, (key) =>
    key.kind === "table" ? rows(key) : key.schema,
  ).shape;
  const scene = z.looseObject({
    ...pluginKeys,
    ...z.partial(
      z.object({
        $schema: z.string(),
        version: z.literal(SCENE_VERSION),
        ...SETTINGS,
        include: z.array(z.string()),
        plugins: z.array(plugin),
        resources,
        tables: byName(tables, rows),
        prefabs: z.record(z.string(), holder(PREFAB_KEYS)),
      }),
    ).shape,
    ...(pluginKeys.players && { players: pluginKeys.players }),
    entities: z.array(holder(ENTITY_KEYS)),
  });

  const only = (keys: readonly string[]) => ({
    propertyNames: keys.length > 0 ? { enum: [...new Set(keys)] } : false,
  });
  const holderNames = { $ref: "#/definitions/holderNames" };
  const definitions = {
    holderNames: {
      properties: {
        components: only(Object.keys(components.shape)),
        relations: only(Object.keys(relations.shape)),
        children: { additionalProperties: holderNames },
      },
    },
  };
  const names = {
    ...only(Object.keys(scene.shape)),
    properties: {
      resources: only(Object.keys(resources.shape)),
      tables: only(tables.map(({ name }) => name)),
      prefabs: { additionalProperties: holderNames },
      entities: { items: holderNames },
    },
  };
  return { values: scene, names, definitions };
}

function targetsSchema({ exclusive, layout }: Relation): z.ZodMiniType {
  const names = z.array(z.string());
  return z.union([
    z.null(),
    z.string(),
    exclusive ? names.check(z.maxLength(1)) : names,
    z.record(z.string(), z.nullable(fieldsSchema(layout))),
  ]);
}

/** An object with an optional key for each name. Where two items share one, either form will do. */
function byName<Item extends { readonly name: string }>(
  items: readonly Item[],
  schemaOf: (item: Item) => z.core.$ZodType,
) {
  const forms = new Map<string, z.core.$ZodType[]>();
  for (const item of items) forms.set(item.name, [...(forms.get(item.name) ?? []), schemaOf(item)]);
  const keys = [...forms].map(
    ([name, list]) => [name, z.optional(list.length > 1 ? z.union(list) : list[0])] as const,
  );
  return z.looseObject(Object.fromEntries(keys));
}
