import { resolve } from "node:path";
import { defineComponent, defineEach, f32, list, u8 } from "tickloom";
import { expect, test, vi } from "vitest";
import { Compilation } from "../../apps/compiler/index.ts";
import { bare } from "../support/bare.ts";

const Mule = defineComponent("Mule", { load: list(u8()), x: f32() });
const components = { mule: Mule };
const entities = [{ count: 5, components: { Mule: { load: [1, 2] } } }];
const REFUSAL = "it uses Mule.load, a list field. Use an array field, or use defineSystem.";

const walk = defineEach({
  name: "walk",
  components,
  run({ mule }) {
    mule.x += 1;
  },
});

test.each(["simd", "scalar"])("a component with a list compiles for %s", async (backend) => {
  const engine = await bare({ components: [Mule], update: [walk] }, { entities }, { backend });
  engine.step(2);
  expect(walk.report(engine.world).body).toBe(backend);
  expect(engine.world.read(5, Mule)).toEqual({ load: [1, 2], x: 2 });
});

test.each([
  ["mule.x = mule.load.length;", REFUSAL],
  ["add(Mule, { load: 1 });", "it gives Mule.load, a list field"],
])("the compiler refuses %s", async (body, words) => {
  const code = `import { defineComponent, defineEach, f32, list, u8 } from "tickloom";
const Mule = defineComponent("Mule", { load: list(u8()), x: f32() });
defineEach({ name: "weigh", components: { mule: Mule }, run({ mule }, { add }) { ${body} } });`;
  const compilation = new Compilation(resolve("tests/each/weigh.ts"), code, async (path) => path);
  await expect(compilation.run()).rejects.toThrow(words);
});

test("an uncompiled function is refused when it touches a list", async () => {
  const run = ({ mule }) => void mule.load;
  const weigh = defineEach.call(undefined, { name: "weigh", components, run });
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const engine = await bare({ components: [Mule], update: [weigh] }, { entities });
  expect(() => engine.step()).toThrow(REFUSAL);
  warn.mockRestore();
});
