import type { FeatureModule } from "../feature.ts";

const modules = import.meta.glob<FeatureModule>("./*/index.ts");

/** By the name of the plugin that each draws. A build keeps those that its game uses. */
export const renderFeatures: Readonly<Record<string, () => Promise<FeatureModule>>> =
  Object.fromEntries(Object.entries(modules).map(([path, load]) => [path.split("/")[1], load]));
