import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { type InlineConfig, loadConfigFromFile, type Plugin, type PluginOption } from "vite";
import type { TickloomOptions } from "../../vite/options.ts";
import { PLUGIN_NAME, tickloom } from "../../vite/plugin.ts";

/** The Vite configuration in the working directory, if any, with Tickloom's plugin if it lacks it. */
export async function projectConfig(
  command: "serve" | "build",
  options: TickloomOptions = {},
): Promise<InlineConfig> {
  demandInstalled();
  const mode = command === "build" ? "production" : "development";
  const loaded = await loadConfigFromFile({ command, mode }, undefined, resolve(), "silent");
  const plugins = await flatten(loaded?.config.plugins);
  if (!plugins.some(({ name }) => name === PLUGIN_NAME)) plugins.push(...tickloom(options));
  return {
    ...loaded?.config,
    root: resolve(loaded?.config.root ?? ""),
    configFile: false,
    plugins,
  };
}

/** A page gets the engine from the project's node_modules, not from this command. */
function demandInstalled(): void {
  const folders = createRequire(resolve("package.json")).resolve.paths("tickloom") ?? [];
  if (folders.some((folder) => existsSync(resolve(folder, "tickloom")))) return;
  throw new Error(
    `Tickloom is not installed in ${resolve()}. In a game's folder, run "npm install" first. To start a game, run "tickloom new DIR".`,
  );
}

async function flatten(option: PluginOption): Promise<Plugin[]> {
  const settled = await option;
  if (Array.isArray(settled)) return (await Promise.all(settled.map(flatten))).flat();
  return settled ? [settled as Plugin] : [];
}
