import { defineComponent, definePlugin, Engine, f64, readScene } from "tickloom";
import { expect, test } from "vitest";

// 64 columns of 66 kB.
const fields = Array.from({ length: 64 }, (_, at) => [`n${at}`, f64()]);
const Bulky = defineComponent("Bulky", Object.fromEntries(fields));
const plugins = [definePlugin({ name: "bulky", components: [Bulky] })];
const bulky = () => readScene({ plugins, entities: [{ components: { Bulky: {} } }] });
const columnsOf = ({ world }: Engine) => Object.values(world.columns(Bulky)) as Float64Array[];
const isInBlock = (engine: Engine) => columnsOf(engine)[0].buffer === columnsOf(engine)[1].buffer;

test("the columns of many worlds lie side by side in blocks, and keep apart", async () => {
  const scene = await bulky();
  const engines = Array.from({ length: 30 }, () => new Engine(scene));
  expect([0, 14, 17, 29].map((index) => isInBlock(engines[index]))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  const columns = engines.flatMap(columnsOf);
  const ends = (column: Float64Array) => [0, column.length - 1];
  for (const [index, column] of columns.entries())
    for (const at of ends(column)) column[at] += index;
  expect(
    columns.filter((column, index) => ends(column).some((at) => column[at] !== index)),
  ).toEqual([]);
});

test("worlds that follow one another keep buffers of their own", async () => {
  const scene = await bulky();
  for (let count = 0; count < 20; count++) new Engine(scene).world.dispose();
  expect(isInBlock(new Engine(scene))).toBe(false);
});

test("so do worlds that fill their room", async () => {
  const entities = [{ count: 4000, components: { Bulky: {} } }];
  const scene = await readScene({ plugins, entities });
  const engines = Array.from({ length: 13 }, () => new Engine(scene));
  expect(engines.some(isInBlock)).toBe(false);
});
