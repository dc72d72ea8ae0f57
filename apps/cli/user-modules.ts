import { builtinModules } from "node:module";
import { resolve } from "node:path";
import {
  createRunnableDevEnvironment,
  type InlineConfig,
  normalizePath,
  resolveConfig,
} from "vite";
import { ESModulesEvaluator, type ModuleRunner } from "vite/module-runner";
import { readFileWithin } from "../../io/node/files.ts";
import { eachCompiler } from "../vite/each.ts";
import { kernels } from "../vite/kernel.ts";
import { importSupplied, SUPPLIED_NAMES } from "./supplied-modules.ts";
import { placeOf, plainMessageOf, userFiles } from "./user-code.ts";

class Evaluator extends ESModulesEvaluator {
  override runExternalModule(name: string): Promise<unknown> {
    return SUPPLIED_NAMES.test(name) ? importSupplied(name) : super.runExternalModule(name);
  }
}

type Settings = Pick<InlineConfig, "root" | "define" | "resolve">;

async function createRunner(settings: Settings): Promise<ModuleRunner> {
  const builtins = [...builtinModules, /^node:/, SUPPLIED_NAMES];
  const config = await resolveConfig(
    {
      ...settings,
      configFile: false,
      envDir: false,
      publicDir: false,
      logLevel: "silent",
      plugins: [
        eachCompiler(),
        kernels(),
        { name: "tickloom:user-files", transform: (_, id) => void userFiles.add(id) },
      ],
      environments: { ssr: { resolve: { builtins } } },
    },
    "serve",
  );
  const environment = createRunnableDevEnvironment("ssr", config, {
    hot: false,
    runnerOptions: { hmr: false, evaluator: new Evaluator() },
  });
  await environment.init();
  return environment.runner;
}

/** Imports a user's TypeScript or JavaScript through Vite, as a page would, each module once. */
export function userModules(settings: Settings = {}): (path: string) => Promise<object> {
  let runner: Promise<ModuleRunner> | undefined;
  return async (path) => {
    // Says in plain words that a file is missing or too large, before Vite does in its own.
    await readFileWithin(path);
    runner ??= createRunner(settings);
    try {
      return await (await runner).import(normalizePath(resolve(path)));
    } catch (thrown) {
      throw new Error(explain(thrown), { cause: thrown });
    }
  };
}

export const importUserModule = userModules();

function explain(thrown: unknown): string {
  const message = plainMessageOf(thrown);
  const place = placeOf(thrown);
  if (!place && /^WebAssembly.*Out of memory/.test(message)) {
    return "Vite loads a game's code with WebAssembly, which was refused its memory. Raise the limit on address space, as with ulimit -v unlimited.";
  }
  return place ? `${place.file}:${place.line}:${place.column}: ${message}` : message;
}
