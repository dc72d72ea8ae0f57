import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, inject, test } from "vitest";
import { listApi } from "./api-listing.ts";

test("docs/api.md lists the public API as it is. If the change is meant, run `npm run api`", async () => {
  const types = join(inject("scratch"), "types");
  execFileSync("node_modules/.bin/tsc", ["-p", "tsconfig.package.json", "--outDir", types]);
  const subpaths = globSync("{components,systems,io}/*/index.d.ts", { cwd: types }).sort();
  const entries = new Map([
    ["tickloom", "src/index.d.ts"],
    ["tickloom/vite", "apps/vite/index.d.ts"],
    ...subpaths.map((file) => [`tickloom/${file.replace("/index.d.ts", "")}`, file] as const),
  ]);
  await expect(listApi(types, entries)).toMatchFileSnapshot("../../docs/api.md");
});
