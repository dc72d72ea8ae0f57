import type { WrittenValues } from "../ecs/blueprint.ts";
import type { Resource } from "../ecs/definitions.ts";
import { Rows, type Table } from "../ecs/table.ts";
import { frozenJson } from "../runtime/json.ts";
import { unknownInScene } from "../text/suggest.ts";
import { runChecks } from "./checks.ts";
import type { SceneData } from "./data.ts";
import { gatherDocuments } from "./documents.ts";
import { Draft, type Placed } from "./draft.ts";
import { compileEntities, entityNames } from "./entities.ts";
import { expandKeys } from "./expand.ts";
import { Guesses } from "./guesses.ts";
import type { SceneLibrary } from "./library.ts";
import { MOST_ROWS, SCENE_VERSION } from "./limits.ts";
import { type PluginListing, resolvePlugins } from "./plugins.ts";
import { Problems, type Source } from "./problems.ts";
import type { Scene } from "./scene.ts";
import { ValueChecker } from "./values.ts";

export interface CompileOptions {
  /** Plugins that are already at hand, by the names that the scene lists them under. */
  readonly known?: PluginListing;
  /** Leaves out what is invalid instead of throwing; `problems` then says what that was. */
  readonly lenient?: boolean;
  readonly fragment?: string;
}

/** Checks a scene and all that it includes, and throws a `FileError` with every problem. */
export async function compileScene(
  library: SceneLibrary,
  source: Source,
  problems: Problems,
  { known = new Map(), lenient = false, fragment }: CompileOptions = {},
): Promise<Scene> {
  const documents = await gatherDocuments(library.host, source, problems);
  const plugins = await resolvePlugins(library.host, documents, known);
  const root = documents[documents.length - 1];
  const guesses = new Guesses();
  const makeDraft = async () => {
    const draft = new Draft(plugins.catalogue, root.place, fragment);
    for (const document of documents) draft.absorb(document);
    if (root.keys.entities === undefined) root.place.report('"entities" is missing. It may be [].');
    await expandKeys(library.host, documents, draft, plugins, guesses);
    return draft;
  };
  let draft = await makeDraft();
  if (problems.list.length === 0 && guesses.correctBy(draft)) draft = await makeDraft();
  const { listing } = plugins;
  const { catalogue } = draft;

  const checker = new ValueChecker(draft, entityNames(draft.entities));
  const tables = new Map([...catalogue.tables.values()].map((t) => [t, compileRows(t, draft)]));
  const resources = compileResources(draft, checker);
  const { prefabs, entities, pools, capacity } = await compileEntities(draft, checker);
  if (!lenient) problems.throwIfAny();

  const definitions = new Set([...catalogue.components.values(), ...catalogue.resources.values()]);
  const data = flatten(draft, listing, resources);
  const scene: Scene = {
    path: source.file,
    fragment,
    fragments: [...draft.fragments],
    name: draft.settings.name ?? source.file.replace(/^.*\/|(\.scene)?\.\w+$/g, ""),
    seed: draft.settings.seed ?? 1,
    tickRate: draft.settings.tickRate ?? 60,
    players: draft.settings.players,
    catalogue,
    data,
    with(changes) {
      const variant = { file: source.file, value: { ...data, ...changes } };
      return compileScene(library, variant, new Problems(), { known: listing, fragment });
    },
    layout: { capacity, pools, definitions, tables },
    prefabs,
    population: { entities, resources },
    entries: draft.entities,
    listing,
    library,
  };
  if (lenient) return scene;
  runChecks(scene, draft);
  problems.throwIfAny();
  return scene;
}

function compileRows(table: Table, draft: Draft): Rows {
  const rows = new Map<string, unknown>();
  // Sorted, so that a row's code does not depend on the file or the order that it was written in.
  const written = [...draft.rowsOf(table.name)].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [name, { value, place }] of written) {
    const row = place.parse(table.row, value);
    if (rows.size === MOST_ROWS) {
      place.reportKey(`the table "${table.name}" has more than the limit of ${MOST_ROWS} rows.`);
      break;
    }
    if (row !== undefined) rows.set(name, frozenJson(row, `The row "${name}" of "${table.name}"`));
  }
  return new Rows(table.name, rows);
}

function compileResources(draft: Draft, checker: ValueChecker): Map<Resource, WrittenValues> {
  const known = draft.catalogue.resources;
  const resources = new Map<Resource, WrittenValues>();
  for (const [name, { value, place }] of draft.resources) {
    const resource = known.get(name);
    if (!resource) place.reportKey(unknownInScene("resource", name, known.keys()));
    else
      resources.set(resource, {
        ...resources.get(resource),
        ...checker.fields(resource, value, place),
      });
  }
  return resources;
}

function flatten(
  draft: Draft,
  listing: PluginListing,
  resources: ReadonlyMap<Resource, WrittenValues>,
): SceneData {
  const unplaced = (placed: ReadonlyMap<string, Placed>) =>
    Object.fromEntries([...placed].map(([name, { value }]) => [name, value]));
  const tables = [...draft.tables].filter(([, rows]) => rows.size > 0);
  return {
    version: SCENE_VERSION,
    ...draft.settings,
    plugins: [...listing.keys()],
    resources: Object.fromEntries([...resources].map(([{ name }, values]) => [name, values])),
    tables: Object.fromEntries(tables.map(([name, rows]) => [name, unplaced(rows)])),
    prefabs: unplaced(draft.prefabs),
    entities: draft.entities.values,
  } as SceneData;
}
