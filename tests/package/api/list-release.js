// node tests/package/api/list-release.js VERSION TYPES
// Lists a release from the folder of its type declarations. A listing is never overwritten.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const beside = (file) => fileURLToPath(new URL(file, import.meta.url));
const load = async (file) => (await runnerImport(beside(file))).module;

const [version, types = "dist/types"] = process.argv.slice(2);
if (!version) throw new Error("Give the release's version, such as 0.2.0.");
const { Package } = await load("declarations.ts");
const { listRelease } = await load("released.ts");
writeFileSync(beside(`${version}.txt`), listRelease(new Package(types)), { flag: "wx" });
