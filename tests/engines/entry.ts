import "./shims.ts";
import { files, modules, scenes } from "virtual:scenes";
import { builtInPlugins } from "tickloom/systems/built-in";
import { runTrials } from "./trials.ts";

const results = runTrials(scenes, {
  ...builtInPlugins,
  readFile: async (path) => Uint8Array.from(files[path]),
  importModule: (path) => modules[path](),
});

// `report` is put in front of the bundle by whoever runs it.
results.then(
  (value) => report(JSON.stringify(value)),
  (error) => report(JSON.stringify({ error: `${error}\n${error?.stack}` })),
);
