import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { Compilation, CompileError } from "../../apps/compiler/index.ts";

const FILE = resolve("tests/each/flock.ts");
const HEAD = `import { defineComponent, defineEach, Random, text } from "tickloom";
import { components, Mark, resources, Rules, Said, Unit } from "./bodies.ts";
import { limit, vector, ZERO } from "./vectors.ts";`;

const system = (body: string, before = "") => `${before}
defineEach({ name: "flock", components, resources, run({ unit, rules }, context, given) {
  ${body}
} });`;

async function refusalOf(code: string) {
  const find = async (specifier: string) => resolve("tests/each", specifier);
  const thrown = await new Compilation(FILE, code, find).run().catch((error) => error);
  expect(thrown).toBeInstanceOf(CompileError);
  return thrown;
}

/** The place is marked in the code, with `‸`. */
async function expectRefusal(marked: string, words: RegExp) {
  const lines = marked.slice(0, marked.indexOf("‸")).replace("\ufeff", "").split("\n");
  const { place, message } = await refusalOf(marked.replace("‸", ""));
  expect(message).toMatch(words);
  expect(message).toMatch(/^("flock"|This system) cannot be compiled: /);
  expect(place).toEqual({ file: FILE, line: lines.length, column: lines.at(-1).length + 1 });
}

test.each<[string, RegExp, string?]>([
  // Constructs.
  ["const pair = ‸[1, 2];", /creates an array\. Keep the values in local variables/],
  ["const seen = ‸new Set();", /"new"\. Use a record/],
  ["‸var speed = 1;", /"var"\. Use const or let/],
  ["‸throw 1;", /throws\. Emit an event/],
  ["‸try {} finally {}", /"try"\. Test for the case/],
  ["‸for (const key in unit) {}", /for…in.*Count with a for loop/],
  ["unit.x = ‸unit?.y;", /"\?\.".*Use "\."/],
  ["unit.x = ‸unit.y ?? 1;", /\?\?.*Leave it out/],
  ["unit.x = ‸unit.y ** 2;", /\*\*.*import pow/],
  ["unit.friend = ‸null;", /null.*"no entity" is 0/],
  ["‸[unit.x, unit.y] = unit.slots;", /several things at once\. Assign them one by one/],
  ["const ‸[x] = vector();", /not an array\. Use a record/],
  ["unit.x = Math.max(‸...unit.slots);", /spreads arguments.*Pass each/],
  ["‸unit.slots.forEach(() => {});", /"forEach" of an array\. Write a for loop/],
  ["unit.x = ‸Math.sin(1);", /Math\.sin.*Import sin from "tickloom"/],
  ["unit.x = ‸cos(1);", /Math\.cos.*Import cos from "tickloom"/, "const { cos } = Math;"],
  ["unit.x = ‸Math.random();", /cannot be replayed\. Use random\(\)/],
  ["‸console.log(1);", /"console" is not known/],
  ["down(3);", /down calls itself\. Write a loop/, "function down(n) { if (n) ‸down(n - 1); }"],
  ["‸wait();", /async.*Use a plain function/, "async function wait() {}"],
  // Types.
  ["let a = 1; ‸a = true;", /true or false where it has put a number\. Keep to one type/],
  ["‸unit.x = unit.isAwake;", /Write flag \? 1 : 0/],
  ["if (‸unit.mood === 1) {}", /enum field reads as its name/],
  ["if (‸unit.x === undefined) {}", /Let a number such as 0 or -1 stand for none/],
  ['‸unit.mood = "chace";', /Did you mean "chase"/],
  ['‸unit.tint = "#ff0000";', /use packColour/],
  ["unit.x = ‸unit.frend;", /Did you mean "friend"/],
  ["unit.x = ‸unit.slots[3];", /Unit\.slots has no element 3/],
  ["‸context.emit(Said, { wat: 1 });", /Did you mean "what"/],
  [
    "‸context.read(1, Sign).words;",
    /Sign\.words, a text field/,
    'const Sign = defineComponent("Sign", { words: text() });',
  ],
  // What is read-only.
  ["‸rules.gain = 1;", /read-only\. Emit an event/],
  ["‸context.read(1, Unit).x = 1;", /Another entity is never written/],
  ["‸given.costs[0] = 1;", /read-only/],
  ["unit.x = ‸Rules.gain;", /List it in the system's "resources"/],
  // State outside the function.
  [
    "unit.x = ‸wind;",
    /"wind", a variable outside itself\. That breaks the state rule/,
    "let wind = 1;",
  ],
  ["unit.x = ‸GUST;", /"wind" is a variable/, "let wind = 1; const GUST = wind * 2;"],
  ["unit.x = ‸START;", /"Date" is not known/, "const START = Date.now();"],
  ["unit.x = ‸LUCK;", /another number in every run/, "const LUCK = Math.random();"],
  [
    "unit.x = ‸BIG[unit.n];",
    /may hold 65536\. Give it from "prepare"/,
    "const BIG = new Uint8Array(65_537);",
  ],
  // What would differ from JavaScript.
  [
    "unit.x = ‸B;",
    /may change "dice"/,
    "const dice = new Random(1), A = dice.between(0, 1), B = dice.between(0, 1);",
  ],
  [
    "const v = limit(unit.n ? vector() : ZERO, 1); ‸v.x = 1;",
    /may have another name.*\{ \.\.\.record \}/,
  ],
  [
    "const a = vector(), b = unit.n ? a : vector(); ‸b.x = 1; unit.x = a.x;",
    /may have another name/,
  ],
  [
    "const a = vector(), b = unit.n ? a : vector(); ‸a.x = 1; unit.x = b.x;",
    /may have another name/,
  ],
  [
    "const a = vector(); for (;;) { unit.x = a.x; const b = limit(a, 1); ‸b.x++; }",
    /may have another name/,
  ],
  ["let a = vector(); const b = a; ‸a.x = 1; a = vector(); unit.x = b.x;", /may have another name/],
  [
    "const a = vector(); let p = { a, b: a }; ‸p.a.x = 1; unit.x = p.b.x; p = p;",
    /may have another name/,
  ],
  ["let a = vector(); ‸a = { x: 1 };", /different members.*x, y/],
  ["const a = { b: vector() }; ‸a.b = vector();", /Assign its members one by one/],
  ["let f; if (unit.n) { const k = unit.x; ‸f = () => k; } unit.y = f();", /chooses a function/],
  [
    "let last; for (const n of unit.slots) { if (‸last) unit.x++; last = n; }",
    /before giving it a value/,
  ],
  [
    "switch (unit.n) { case 0: const K = 2; case 1: unit.x = ‸K; }",
    /may not have run/,
    "const K = 1;",
  ],
  [
    "if (hit(unit.n)) {}",
    /returns a value only sometimes/,
    "function hit(n) { if (n) ‸return; return true; }",
  ],
  [
    "const { ‸bonus = 0 } = ROWS[unit.n];",
    /records or arrays of one shape/,
    "const ROWS = [{}, { bonus: 1 }];",
  ],
])("%s", (body, words, before) => expectRefusal(`${HEAD}\n${system(body, before)}`, words));

test.each([
  "TUNING.speed = 2;",
  "export function cheat() { TUNING.speed++; }",
  "export function load(saved) { Object.assign(TUNING, saved); }",
  "const alias = TUNING; alias.speed = 2;",
  "for (const gear of TUNING.gears) gear.ratio = 2;",
  "TUNING.gears.forEach((gear) => { gear.ratio = 2; });",
  "TUNING.gears.push({ ratio: 2 });",
  "tune(TUNING);",
])("a constant is refused, with what is made from it, after %s", async (change) => {
  const before = `const TUNING = { speed: 1, gears: [{ ratio: 1 }] };\n${change}\nconst TOP = TUNING.speed * 2;`;
  const words = /flock\.ts:5 may change "TUNING"\. Make it in one expression/;
  for (const use of ["TUNING.speed", "TOP"]) {
    await expectRefusal(`${HEAD}\n${system(`unit.x = ‸${use};`, before)}`, words);
  }
});

test("so is one that is changed through its module's name", () => {
  const before = 'import * as v from "./vectors.ts"; v.ZERO.x = 1;';
  return expectRefusal(`${HEAD}\n${system("unit.x = ‸v.ZERO.x;", before)}`, /may change "ZERO"/);
});

test.each<[string, RegExp]>([
  ["const options = {}; defineEach(‸options);", /not written out\. Write them in the call/],
  ['defineEach({ name: "flock", ‸...{ components } });', /Write each by its name/],
  ['defineEach({ name: "flock", components: ‸[Unit], run() {} });', /\{ position: Position \}/],
  ['defineEach({ name: "flock", components, run: ‸limit.bind(0) });', /not a plain function/],
  [`(speed) => {${system("unit.x = ‸speed;")}}`, /argument of the function around it.*"prepare"/],
])("the call itself: %s", (code, words) => expectRefusal(`${HEAD}\n${code}`, words));

test("a system of over 20,000 steps is refused, however its helpers multiply", async () => {
  const helpers = Array.from(
    { length: 40 },
    (_, n) => `const f${n + 1} = (x) => f${n}(x) + f${n}(x);`,
  );
  const code = system("unit.x = f40(unit.x);", `const f0 = (x) => x * x; ${helpers.join("")}`);
  expect((await refusalOf(`${HEAD}\n${code}`)).message).toContain("over 20000 steps");
});

test("a place is right after a byte order mark, text outside ASCII, and CRLF", async () => {
  const code = `${HEAD} /* Мяч 🏀 */ ${system('"é🏀"; ‸[];')}`;
  await expectRefusal(`\ufeff${code.replaceAll("\n", " ")}`, /creates an array/);
  await expectRefusal(`\ufeff${code.replaceAll("\n", "\r\n")}`, /creates an array/);
});

test("a fault in an imported helper is placed in that helper's file", async () => {
  const code = system("fieldOf(0);", 'import { fieldOf } from "./bodies.ts";');
  const { place } = await refusalOf(`${HEAD}\n${code}`);
  const line = readFileSync(place.file, "utf8").split("\n")[place.line - 1];
  expect([place.file, line.slice(place.column - 1)]).toEqual([
    resolve("tests/each/bodies.ts"),
    expect.stringMatching(/^Array\.from\(/),
  ]);
});

const looking = (body: string, option = "{ at: Unit, within: 5, components }") =>
  system(body).replace("resources,", `neighbours: ${option}, resources,`);

test.each<[string, RegExp]>([
  ["unit.x = ‸context.neighbours.length;", /asks neighbours for "length"\. Loop with/],
  ["unit.x = ‸context.neighbours[0].dx;", /asks neighbours for.*Loop with/],
  ["const all = ‸[...context.neighbours];", /creates an array/],
  ["for (const other of context.neighbours) ‸other.unit.x = 1;", /never written\. Use add/],
  ["for (const other of context.neighbours) ‸other.dx = 1;", /read-only\. Copy it/],
  ["for (const other of context.neighbours) unit.x = ‸other.units.x;", /Did you mean "unit"/],
  [
    "let one; for (const other of context.neighbours) one = other; ‸one = { dx: 1 };",
    /puts a record where it has put a neighbour/,
  ],
])("with neighbours: %s", (body, words) => expectRefusal(`${HEAD}${looking(body)}`, words));

test.each<[string, RegExp]>([
  ["‸{ at: Mark, within: 5 }", /"at" takes a component with the numbers x and y/],
  ["‸{ within: 5 }", /"at" takes a component/],
  ["{ at: Unit, within: 5, components: ‸[Unit] }", /"components" takes each component under a key/],
  [
    "‸{ at: Unit, within: 5, components: { id: Unit } }",
    /its own "id"\. Give the component another/,
  ],
])("the option neighbours: %s", (option, words) =>
  expectRefusal(`${HEAD}${looking("", option)}`, words),
);

test("a loop over neighbours needs the option", () =>
  expectRefusal(
    `${HEAD}${system("for (const other of ‸context.neighbours) unit.x++;")}`,
    /without the option\. Add neighbours: \{ at: Position/,
  ));
