import { Edit, Random, Timeline, type World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Depth } from "tickloom/components/layers";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { entryOf, idOf } from "../../../io/render/features/layers/entry.ts";
import { Families } from "../../../io/render/features/layers/families.ts";
import { toModule } from "../../../io/render/features/layers/glsl-module.ts";
import { RadixSort } from "../../../io/render/features/layers/radix-sort.ts";
import { SortGroups } from "../../../io/render/features/layers/sort-groups.ts";
import { Sorter } from "../../../io/render/features/layers/sorter.ts";
import { play } from "../../support/play.ts";

test.each([0, 1, 47, 48, 5000])("%i keys sort as a stable sort has them", (count) => {
  const random = new Random(count + 1);
  const few = Array.from({ length: 300 }, () => Math.floor(random.between(0, 2 ** 32)));
  const keys = Uint32Array.from({ length: count }, () => few[Math.floor(random.between(0, 300))]);
  const values = keys.map((_, index) => index);
  const sorted = new Uint32Array(count);
  new RadixSort().sort(keys, values, sorted);
  expect([...sorted]).toEqual([...values].sort((a, b) => keys[a] - keys[b]));
});

/** Gives a function that lists the entities from back to front, as the renderer would. */
function followByY(world: World) {
  const families = new Families(world);
  const groups = new SortGroups(world, families, Position);
  return () => {
    families.update();
    groups.update();
    const entries = Uint32Array.from(world.query(Position), (id) => entryOf(id, 0)).reverse();
    new Sorter(world, { component: Position, field: "y", sign: -1, groups }, entries).sort();
    return Array.from(entries, idOf);
  };
}

/** The manual's rules, as plainly as they can be written. */
function expectedOrder(world: World) {
  const ids = [...world.query(Position)];
  const depth = (id: number) => (world.has(id, Depth) ? world.read(id, Depth) : undefined);
  const leader = (id: number) => {
    const parent = world.has(id, Parent) ? world.read(id, Parent).entity : 0;
    return ids.includes(parent) && !depth(id)?.apart && !depth(parent)?.childrenApart ? parent : 0;
  };
  const leaders = new Map(ids.map((id) => [id, leader(id)]));
  const ledBy = (parent: number) => ids.filter((id) => leaders.get(id) === parent);
  const family = (id: number): number[] => [
    ...ledBy(id)
      .filter((child) => depth(child)?.behindParent)
      .flatMap(family),
    id,
    ...ledBy(id)
      .filter((child) => !depth(child)?.behindParent)
      .flatMap(family),
  ];
  const y = (id: number) => world.read(id, Position).y + (depth(id)?.offset ?? 0);
  return ledBy(0)
    .sort((a, b) => y(b) - y(a))
    .flatMap(family);
}

test.each([1, 2, 3, 4])(
  "random families keep the rules through edits and seeks: seed %i",
  async (seed) => {
    const random = new Random(seed);
    const below = (limit: number) => Math.floor(random.between(0, limit));
    const depth = () => ({
      offset: below(3) - 1,
      behindParent: below(2) === 0,
      apart: below(6) === 0,
      childrenApart: below(6) === 0,
    });
    const count = 80;
    // A parent comes later in the list, so that ids do not put parents first.
    const entities = Array.from({ length: count }, (_, index) => ({
      name: `e${index}`,
      components: {
        Position: { y: below(7) - 3 },
        ...(below(2) && { Depth: depth() }),
        ...(index < count - 10 &&
          below(4) && { Parent: { entity: `e${index + 1 + below(10)}`, y: below(5) } }),
      },
    }));
    const engine = await play({ plugins: ["layers"], entities });
    const { world } = engine;
    const timeline = new Timeline(engine);
    const order = followByY(world);
    const seen = [order()];
    for (let tick = 1; tick <= 25; tick++) {
      const ids = world.query(Position);
      const edits = [
        { change: "set", definition: "Depth", values: JSON.stringify(depth()) },
        { change: "set", definition: "Position", values: JSON.stringify({ y: below(7) - 3 }) },
        { change: "remove", definition: ["Depth", "Parent", "Position"][below(3)] },
        { change: "destroy" },
      ] as const;
      engine.send(Edit, { ...edits[below(4)], entity: ids[below(ids.length)] });
      engine.step();
      seen.push(order());
      expect(seen[tick]).toEqual(expectedOrder(world));
    }
    for (const tick of [3, 20, 0, 11]) {
      timeline.seek(tick);
      expect(order()).toEqual(seen[tick]);
    }
  },
);

test("infinities sort to the ends, and NaN and -0 tie with 0", async () => {
  const heights = [0, Number.NaN, -Infinity, -0, 1e-30, Infinity, 0, -1e-30];
  const engine = await play({
    plugins: ["layers"],
    entities: [{ count: heights.length, components: { Position: {} } }],
  });
  engine.edit((world) => world.columns(Position).y.set(heights, 1));
  expect(followByY(engine.world)()).toEqual([6, 5, 1, 2, 4, 7, 8, 3]);
});

test("a shader becomes a module whose own names have a prefix, and no others", () => {
  const source = `
    precision highp float; // size
    #define COUNT 2
    uniform vec2 x, lamps[COUNT], given;
    flat out vec4 fill, edge;
    struct Lamp { float x; vec2 size; };
    const float size = max(1.5e-3, .5), twice = size * 2.0;
    /* void hidden() {} */
    void main() { Lamp lamp; fill.x += lamp.size.x >= x.x ? size : given.y; }`;
  const uniforms: string[] = [];
  const { code, varyings } = toModule(source, {
    prefix: "a_",
    replaced: { given: "host" },
    uniform: (name, type, suffix) => `u${uniforms.push(`${type} ${name}${suffix}`)}`,
  });
  expect(uniforms).toEqual(["vec2 x", "vec2 lamps[2]"]);
  expect(varyings).toEqual(["fill", "edge"].map((name) => ({ name, type: "vec4", isFlat: true })));
  const squeezed = (text: string) => text.replace(/\s+/g, "");
  expect(squeezed(code)).toBe(
    squeezed(`
      vec4 a_fill; vec4 a_edge;
      #define a_COUNT 2
      struct a_Lamp { float x; vec2 size; };
      const float a_size = max(1.5e-3, .5), a_twice = a_size * 2.0;
      void a_main() { a_Lamp lamp; a_fill.x += lamp.size.x >= u1.x ? a_size : host.y; }`),
  );
});
