import type { Catalogue } from "../../runtime/definitions/catalogue.ts";
import type { Migration } from "../../runtime/definitions/migration.ts";
import type { Plugin } from "../../runtime/definitions/plugin.ts";
import { fileError } from "../../scene/problems.ts";

const FIRST_VERSION = 1;

/** By plugin. One that is left out is at its first version. */
export type Versions = Readonly<Record<string, number>>;

export interface Step {
  readonly plugin: string;
  readonly migration: Migration;
}

export function versionsOf({ plugins }: Catalogue): Versions | undefined {
  const later = plugins
    .map((plugin) => [plugin.name, versionOf(plugin)] as const)
    .filter(([, version]) => version > FIRST_VERSION);
  return later.length > 0 ? Object.fromEntries(later) : undefined;
}

/** What a file of these versions has yet to go through, in order. Refuses one from a later game. */
export function stepsDue(file: string, { plugins }: Catalogue, versions: Versions = {}): Step[] {
  return plugins.flatMap((plugin) => {
    const { name, migrations = [] } = plugin;
    const saved = Object.hasOwn(versions, name) ? versions[name] : FIRST_VERSION;
    const today = versionOf(plugin);
    if (saved > today) {
      throw fileError(
        file,
        `a newer version of the game wrote this: the plugin "${name}" was at version ${saved}, and here it is at ${today}. Update the game.`,
      );
    }
    const due = migrations.filter(({ version }) => version > saved);
    return due.map((migration) => ({ plugin: name, migration }));
  });
}

function versionOf({ name, migrations = [] }: Plugin): number {
  let version = FIRST_VERSION;
  for (const step of migrations) {
    if (step?.version === ++version && typeof step.migrate === "function") continue;
    throw new Error(
      `The plugin "${name}": migrations[${version - 2}] must be { version: ${version}, migrate(save) { … } }. Steps count up from 2, and none is ever taken out.`,
    );
  }
  return version;
}
