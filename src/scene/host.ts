import type { Plugin } from "../runtime/definitions/plugin.ts";

/** How scenes reach files and plugins. A scene given as data with its plugins needs none of it. */
export interface SceneHost {
  /** In every scene, after those that it names. Left out, the package's join a scene that uses them. */
  readonly defaultPlugins?: readonly Plugin[];
  /** By the name that scenes use: a plugin, or a way to import the module that exports it. */
  readonly plugins?: Readonly<Record<string, Plugin | (() => Promise<object>)>>;
  readFile?(path: string): Promise<Uint8Array>;
  /** The names of the files in a folder. A Tiled world finds its maps by them. */
  listFolder?(path: string): Promise<readonly string[]>;
  /** For a plugin, or a scene in TypeScript, that is named by its path. */
  importModule?(path: string): Promise<object>;
}
