// What compiling a file of ten systems adds to the dev server's work after that file is saved.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createServer } from "vite";
import { median, report } from "./harness.ts";

const SYSTEMS = 10;
const ROUNDS = 15;

/** Five of the manual's seeking system, and five of its missile with `sin` and `pow` added. */
function tenSystems(): string {
  const systemIn = (file: string) =>
    /defineEach\(\{.*?^\}\);/ms.exec(readFileSync(file, "utf8"))?.[0] as string;
  const seek = systemIn("docs/examples/seek.ts");
  const home = systemIn("docs/excerpts/each.ts").replace("* deltaTime", "* pow(sin(distance), 3)");
  const systems = Array.from(
    { length: SYSTEMS },
    (_, index) => `export const system${index} = ${index % 2 ? home : seek}`,
  );
  return `import { defineEach, hypot, pow, sin } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Goal } from "../../docs/examples/seek.ts";
import { Hit, Missile } from "../../docs/excerpts/each.ts";
const PULL = 30;
${systems.join("\n")}`;
}

mkdirSync(".build", { recursive: true });
const folder = mkdtempSync(resolve(".build", "reload-"));
const server = await createServer({
  logLevel: "error",
  server: { watch: null, hmr: false, preTransformRequests: false },
});
try {
  const { client } = server.environments;
  async function reload(name: string, code: string): Promise<{ time: number; bodies: number }> {
    const file = join(folder, name);
    writeFileSync(file, code);
    client.moduleGraph.onFileChange(file);
    const start = performance.now();
    const result = await client.transformRequest(file);
    return {
      time: performance.now() - start,
      bodies: (result?.code.split("wasm:").length ?? 1) - 1,
    };
  }
  const source = tenSystems();
  const added: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const edited = source.replace("PULL = 30", `PULL = ${31 + round}`);
    const compiled = await reload("compiled.ts", edited);
    const plain = await reload("plain.ts", edited.replaceAll("defineEach", "defineSystem"));
    if (compiled.bodies !== SYSTEMS || plain.bodies !== 0)
      throw new Error("The wrong systems were compiled.");
    added.push(compiled.time - plain.time);
  }
  const [first, ...reloads] = added;
  report("ten systems add to the first load", first, "ms");
  report("ten systems add to the first hot reload", reloads[0], "ms", { atMost: 200 });
  report("ten systems add to a hot reload, median", median(reloads), "ms", { atMost: 200 });
} finally {
  await server.close();
  rmSync(folder, { recursive: true });
}
