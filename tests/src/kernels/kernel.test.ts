import {
  type Backend,
  createEngine,
  defineComponent,
  defineKernel,
  definePlugin,
  defineResource,
  f32,
  f64,
  type IdList,
  type Kernel,
  type System,
  Timeline,
  type World,
} from "tickloom";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import wasm from "./fixtures/age.as.ts?kernel";

const Age = defineComponent("Age", { seconds: f32() });
const Frozen = defineComponent("Frozen");
const Ageing = defineResource("Ageing", { rate: f64(1) });

const twin = vi.fn((world: World, members: IdList) => {
  const { seconds } = world.columns(Age);
  const gain = Math.fround(world.resource(Ageing).rate * world.deltaTime);
  for (const id of members) seconds[id] += gain;
});
const age: Kernel = {
  name: "age",
  wasm,
  components: [Age],
  without: [Frozen],
  resources: [Ageing],
  twin,
};

function start(system: System, backend?: Backend, tickRate = 4) {
  const plugin = definePlugin({
    name: "ageing",
    components: [Age, Frozen],
    resources: [Ageing],
    update: [system],
  });
  const entities = [{ count: 3, components: { Age: {} } }];
  return createEngine({ plugins: [plugin], tickRate, entities }, { backend });
}

const agesIn = ({ world }: { world: World }) => [...world.columns(Age).seconds.subarray(1, 4)];

afterEach(() => {
  twin.mockClear();
  vi.unstubAllGlobals();
});

test("WebAssembly runs by default, and the twin on the scalar backend", async () => {
  const kernel = defineKernel(age);
  const [simd, scalar] = [await start(kernel), await start(kernel, "scalar")];
  simd.step(2);
  expect(twin).not.toHaveBeenCalled();
  scalar.step(2);
  expect(twin).toHaveBeenCalledTimes(2);
  expect(agesIn(simd)).toEqual([0.5, 0.5, 0.5]);
  expect(agesIn(scalar)).toEqual(agesIn(simd));
});

test("one kernel serves several worlds, each with its own columns and tick length", async () => {
  const kernel = defineKernel(age);
  const engines = [await start(kernel, "simd", 4), await start(kernel, "simd", 1)];
  for (const engine of engines) engine.step();
  expect(engines.map((engine) => agesIn(engine)[0])).toEqual([0.25, 1]);
});

test.each<Backend>(["simd", "scalar"])(
  "on %s it follows members and resources",
  async (backend) => {
    const engine = await start(defineKernel(age), backend);
    engine.step();
    engine.edit((world) => {
      world.add(1, Frozen);
      world.disable(2);
      world.resource(Ageing).rate = 4;
    });
    engine.step();
    expect(agesIn(engine)).toEqual([0.25, 0.25, 1.25]);
  },
);

test("a kernel goes on after any number of rewinds", async () => {
  const engine = await start(defineKernel(age));
  const timeline = new Timeline(engine);
  for (let round = 0; round < 300; round++) {
    timeline.seek(0);
    engine.step(2);
  }
  expect(agesIn(engine)).toEqual([0.5, 0.5, 0.5]);
});

test("a kernel is skipped while its `when` is false", async () => {
  const engine = await start(defineKernel({ ...age, when: (world) => world.tick > 3 }));
  engine.step(4);
  expect(agesIn(engine)[0]).toBe(0.25);
});

const withoutSimd = {
  Memory: WebAssembly.Memory,
  Module: class {
    constructor() {
      throw new Error("invalid value type 0x7b");
    }
  },
};

test.each([
  ["SIMD", withoutSimd],
  ["WebAssembly", undefined],
])("where there is no %s the twin runs", async (_, webAssembly) => {
  vi.resetModules();
  // The fresh modules remember that there is no SIMD, and later files would be given them.
  onTestFinished(() => void vi.resetModules());
  const fresh = await import("../../../src/kernels/index.ts");
  vi.stubGlobal("WebAssembly", webAssembly);
  const engine = await start(fresh.defineKernel(age));
  engine.step();
  expect(twin).toHaveBeenCalledOnce();
  expect(agesIn(engine)).toEqual([0.25, 0.25, 0.25]);
});

test("an import that the kernel's lists do not offer is named", async () => {
  const engine = await start(defineKernel({ ...age, resources: [] }));
  expect(() => engine.step()).toThrow(/Kernel "age": unknown import.*Ageing\.rate/);
});

test("a kernel that no plugin lists says so", async () => {
  const engine = await start({ name: "wrapper", run: defineKernel(age).run });
  expect(() => engine.step()).toThrow(/"age" must be listed as a system/);
});

test("a kernel cannot run between ticks", async () => {
  const kernel = defineKernel(age);
  const { world } = await start(kernel);
  expect(() => kernel.run(world)).toThrow(/cannot change between ticks/);
});

test("a file imported without ?kernel gets the right import in its error", () => {
  expect(() => defineKernel({ ...age, wasm: undefined as never })).toThrow(/\.as\.ts\?kernel/);
});
