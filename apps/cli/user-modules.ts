import { builtinModules } from "node:module";
import { resolve } from "node:path";
import { readFileWithin } from "tickloom/io/node";
import { createRunnableDevEnvironment, normalizePath, resolveConfig } from "vite";
import { ESModulesEvaluator, type ModuleRunner } from "vite/module-runner";
import { kernels } from "../vite/kernel.ts";
import { importSupplied, SUPPLIED_NAMES } from "./supplied-modules.ts";
import { placeOf, plainMessageOf, userFiles } from "./user-code.ts";

class Evaluator extends ESModulesEvaluator {
  override runExternalModule(name: string): Promise<unknown> {
    return SUPPLIED_NAMES.test(name) ? importSupplied(name) : super.runExternalModule(name);
  }
}

/** One for the process, so that a module which two plugins import is evaluated once. */
let runner: Promise<ModuleRunner> | undefined;

async function createRunner(): Promise<ModuleRunner> {
  const builtins = [...builtinModules, /^node:/, SUPPLIED_NAMES];
  const config = await resolveConfig(
    {
      configFile: false,
      envDir: false,
      publicDir: false,
      logLevel: "silent",
      plugins: [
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

/** Imports a user's TypeScript or JavaScript through Vite, as a page would. */
export async function importUserModule(path: string): Promise<object> {
  // Says in plain words that a file is missing or too large, before Vite does in its own.
  await readFileWithin(path);
  runner ??= createRunner();
  try {
    return await (await runner).import(normalizePath(resolve(path)));
  } catch (thrown) {
    throw new Error(explain(thrown), { cause: thrown });
  }
}

function explain(thrown: unknown): string {
  const message = plainMessageOf(thrown);
  const place = placeOf(thrown);
  return place ? `${place.file}:${place.line}:${place.column}: ${message}` : message;
}
