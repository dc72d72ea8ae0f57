import type { SceneHost } from "tickloom";
import type { LobbyOptions, mountLobby } from "tickloom/io/lobby";
import { renderFeatures } from "tickloom/io/render/features";
import { builtInPlugins } from "tickloom/systems/built-in";
import type { Stage } from "./stage.ts";

/** What a bundler knows of a game. The Vite plugin replaces this module with the real answers. */
export interface Project extends Pick<SceneHost, "plugins" | "importModule"> {
  readonly renderFeatures: typeof renderFeatures;
  /** Missing from the build of a game that has no need of it. */
  readonly players?: () => Promise<{ playersOf(stage: Stage): unknown }>;
  readonly base?: string;
  /** Where a development server lists a folder, from `base`. A build knows its files instead. */
  readonly folderUrl?: string;
  readonly modules?: Readonly<Record<string, () => Promise<unknown>>>;
  readonly files?: Readonly<Record<string, string>>;
  /** A build with no scene for several players has none. */
  readonly online?: Partial<LobbyOptions> & { load(): Promise<{ mountLobby: typeof mountLobby }> };
}

export const project: Project = {
  folderUrl: "@tickloom/folder",
  plugins: builtInPlugins.plugins,
  online: { load: () => import("tickloom/io/lobby") },
  renderFeatures,
  players: () => import("tickloom/io/players"),
};
