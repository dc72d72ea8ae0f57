import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";

/** The files of src/each that a build of this one has code from. */
async function filesIn(entry: string): Promise<string[]> {
  const [{ output }] = (await build({
    logLevel: "silent",
    publicDir: false,
    build: { write: false, minify: false, lib: { entry, formats: ["es"] } },
  })) as Rolldown.RolldownOutput[];
  return output
    .flatMap((file) => ("modules" in file ? Object.entries(file.modules) : []))
    .flatMap(([path, { renderedLength }]) => (renderedLength && path.split("/src/each/")[1]) || []);
}

test("a build has the code for neighbours only if it uses them, and none for uncompiled systems", async () => {
  const without = await filesIn("docs/examples/seek.ts");
  expect(without).toContain("run-compiled.ts");
  expect(without.filter((path) => /neighbours|run-source/.test(path))).toEqual([]);
  const added = (await filesIn("docs/excerpts/neighbours.ts")).filter(
    (path) => !without.includes(path),
  );
  expect(added.sort()).toEqual(
    ["cells", "crowd", "grid", "options"].map((name) => `neighbours/${name}.ts`),
  );
}, 60_000);
