// The ways in which a game may arrange its files. In each, the system sets `Body.x` to 6.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { userModules } from "../../apps/cli/user-modules.ts";
import { bare } from "../support/bare.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "tickloom stÿles ")));
afterAll(() => rmSync(root, { recursive: true }));

const LIBRARY = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } }',
  "lib/body.ts": `import * as t from "tickloom";
    export const Body = t.defineComponent("Body", { x: t.f32(2) });`,
  "lib/triple.ts": "export default function (n: number): number { return n * 3; }",
  "lib/arrow.ts": "export default <N extends number>(n: N) => n * 3;",
  "lib/maths.ts":
    "const THREE = 3 as const; export { THREE as FACTOR }; export const times = (a, b) => a * b;",
  "lib/index.ts": `export * from "./body"; export * as maths from "./maths.js";
    export { default as triple } from "./triple.ts"; export type { Body as Shape } from "./body.ts";
    export { defineEach } from "tickloom";`,
  "lib/tuning.json": '\ufeff{ "factor": 3, "rows": [{ "x": 6 }] }',
  "lib/run.ts": "export function run({ body }) { body.x *= 3; }",
  "node_modules/sums/package.json": '{ "name": "sums", "type": "module", "exports": "./sums.js" }',
  "node_modules/sums/sums.js": "export function triple(n) { return n * 3; }",
};
const HEAD = 'import { defineEach } from "tickloom"; import { Body } from "./lib/body.ts";';
const OPTIONS = 'name: "grow", components: { body: Body }';
const RUN = "run({ body }) { body.x *= 3; }";
const setting = (value: string, before: string) =>
  `${HEAD} ${before}\nexport default defineEach({ ${OPTIONS}, run({ body }) { body.x = ${value}; } });`;
const withBody = (definition: string) =>
  `import * as t from "tickloom"; ${definition}
  export { Body }; export default t.defineEach({ ${OPTIONS}, ${RUN} });`;

const STYLES = {
  "a default export.ts": setting("triple(body.x)", 'import triple from "./lib/triple.ts";'),
  "a generic arrow.ts": setting("triple<number>(body.x!)", 'import triple from "./lib/arrow.ts";'),
  "a barrel.ts": `import { Body, defineEach, triple } from "./lib";
    export default defineEach({ ${OPTIONS}, run: (e) => { e.body.x = triple(e.body.x); } });`,
  "a namespace in a namespace.ts": setting(
    "lib.maths.times(2, lib.maths.FACTOR)",
    'import * as lib from "./lib";',
  ),
  "a component whose table has a schema.ts": withBody(
    `import { Sprite } from "tickloom/components/graphics";
    const Body = t.defineComponent("Body", { x: t.f32(2), width: Sprite.fields.width });`,
  ),
  "a namespace taken apart.ts": setting(
    "times(2, FACTOR)",
    'import { maths } from "./lib"; const { times, FACTOR } = maths;',
  ),
  "json.ts": setting(
    "tuning.rows[body.x - 2].x * factor / 3",
    'import tuning, { factor } from "./lib/tuning.json";',
  ),
  "an alias of Vite's.ts": setting("2 * FACTOR", 'import { FACTOR } from "@lib/maths";'),
  "a path of tsconfig's.ts": setting("2 * FACTOR", 'import { FACTOR } from "~/maths";'),
  "a package.ts": setting("triple(body.x)", 'import { triple } from "sums";'),
  "a const enum.ts": setting("Size.Large", "export const enum Size { Small = 5, Large }"),
  "an object of helpers.ts": setting(
    "V.of(V.twice(3)).x",
    "const V = Object.freeze({ of: (x) => ({ x }), twice(n) { return n * 2; } });",
  ),
  "overloads.ts": setting(
    "f(3)",
    "function f(n: number): number; function f(n: any) { return n * 2; }",
  ),
  "a table that a function fills.ts": setting(
    "T[body.x]",
    "const T = make(); function make() { const t = []; for (let n = 0; n < 3; n++) t.push(n * 3); return t; }",
  ),
  "a named run.ts": `${HEAD} import { run } from "./lib/run.ts"; export default defineEach({ ${OPTIONS}, run });`,
  "another name, brackets and a comma.ts": `import { defineEach as each } from "tickloom"; import { Body } from "./lib";
    export default each(({ ${OPTIONS}, ${RUN} } satisfies object) /* , */);
    each({ ${OPTIONS}, ${RUN} },);`,
  "a function around it.ts": `${HEAD} export default make();
    function make() { const by = 3; return defineEach({ ${OPTIONS}, run({ body }) { body.x *= by; } }); }`,
  "a behaviour.ts": withBody(
    'let inits = 0; const Body = t.defineBehaviour("Body", { fields: { x: t.f32(2) }, onInit() { inits++; } });',
  ),
  "a factory.ts": withBody(
    'const stat = (name: string, x: number) => t.defineComponent(name, { x: t.f32(x) }); const Body = stat("Body", 2);',
  ),
  "javascript.js": setting("body.x * 3", ""),
  "windows.ts": `\ufeff// Мяч 🏀\r\n${setting("body.x * ТРИ", "const ТРИ = 3;\r")}\r\n// The end`,
};

for (const [path, text] of Object.entries({ ...LIBRARY, ...STYLES })) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}
const resolve = { alias: { "@lib": join(root, "lib") }, tsconfigPaths: true };
const load = userModules({ root, resolve }) as (path: string) => Promise<Record<string, never>>;

test.each(Object.keys(STYLES))("%s", async (file) => {
  const shared = await load(join(root, "lib/body.ts"));
  const { default: grow, Body = shared.Body } = await load(join(root, file));
  const scene = { entities: [{ components: { Body: {} } }] };
  const engine = await bare({ components: [Body], update: [grow] }, scene);
  engine.step();
  expect([grow.report(engine.world).body, engine.world.read(1, Body).x]).toEqual(["simd", 6]);
});
