import { defaultClientConditions, defaultServerConditions } from "vite";
import { defineConfig } from "vitest/config";
import { eachCompiler } from "./apps/vite/each.ts";
import { kernels } from "./apps/vite/kernel.ts";
import { kernelWorker } from "./apps/vite/kernel-worker.ts";
import { onlineRooms } from "./apps/vite/online.ts";
import { workbench } from "./apps/vite/workbench.ts";
import { LongestFirst } from "./tests/support/longest-first.ts";

/** Resolves `tickloom` and its subpaths to this repository's sources; see `exports` in package.json. */
const SOURCE = "tickloom-source";

/** Headless tests that take too long for `npm test`: seeded sweeps, and real servers. */
const LONG = "tests/**/*.long.test.ts";
/** Those that watch a library start, which it does once in a process. */
const ISOLATED = "tests/systems/physics/memory.long.test.ts";

export default defineConfig({
  plugins: [
    eachCompiler(),
    kernels(),
    kernelWorker(),
    onlineRooms(),
    workbench({ folder: "scenes", entry: "/apps/workbench/index.ts", servesPage: false }),
  ],
  server: { host: "localhost" },
  resolve: { conditions: [SOURCE, ...defaultClientConditions] },
  optimizeDeps: {
    // Listed, because plugins load late and finding these then would reload the page.
    include: [
      "@dimforge/rapier2d-deterministic-compat",
      "bitecs",
      "fast-xml-parser",
      "fflate",
      "fzstd",
      "jsonc-parser",
      "three",
      "zod/mini",
      "zod/v4/core",
    ],
  },
  ssr: { resolve: { conditions: [SOURCE, ...defaultServerConditions] } },
  test: {
    // Vitest would leave a core free, which on a machine with two is half of it.
    maxWorkers: "100%",
    sequence: { sequencer: LongestFirst },
    // The default of one second is less than a frame or a process can take on a busy machine.
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/{browser,engines,other-browsers,package}/**", LONG],
          setupFiles: "tests/support/demand-simd.ts",
          // Worlds share no state, and loading the engine anew for each file takes a third of the run.
          isolate: false,
          testTimeout: 120_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: "long",
          include: [LONG],
          exclude: [ISOLATED],
          setupFiles: "tests/support/demand-simd.ts",
          isolate: false,
          testTimeout: 180_000,
          hookTimeout: 60_000,
        },
      },
      { extends: true, test: { name: "isolated", include: [ISOLATED] } },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["tests/browser/**/*.test.ts"],
          globalSetup: "tests/browser/servers.ts",
          // Software GL takes every core, so files that run side by side only starve each other.
          fileParallelism: false,
          isolate: false,
          testTimeout: 180_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: "other-browsers",
          include: ["tests/other-browsers/**/*.test.ts"],
          testTimeout: 180_000,
          hookTimeout: 300_000,
        },
      },
      {
        extends: true,
        test: { name: "engines", include: ["tests/engines/**/*.test.ts"], testTimeout: 300_000 },
      },
      {
        extends: true,
        test: {
          name: "package",
          include: ["tests/package/**/*.test.ts"],
          globalSetup: "tests/package/scratch.ts",
          // The files share their installs.
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
