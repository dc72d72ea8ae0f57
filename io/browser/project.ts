import type { SceneHost } from "tickloom";
import { renderFeatures } from "tickloom/io/render/features";
import { builtInPlugins } from "tickloom/systems/built-in";

/** What a bundler knows of a game. The Vite plugin replaces this module with the real answers. */
export interface Project extends Pick<SceneHost, "plugins" | "importModule"> {
  readonly renderFeatures: typeof renderFeatures;
  readonly base?: string;
  readonly modules?: Readonly<Record<string, () => Promise<unknown>>>;
  readonly files?: Readonly<Record<string, string>>;
}

export const project: Project = { plugins: builtInPlugins.plugins, renderFeatures };
