// The state that a program starts in.
import { Disabled, type Field, Random, type World } from "tickloom";
import { IDS_PER_SLICE } from "../../../io/threads/control-block.ts";
import { Alive } from "../../../src/ecs/core-components.ts";
import { ARRAY_TYPES } from "../../../src/ecs/fields.ts";
import { overwriteState } from "../../../src/ecs/overwrite.ts";
import { ID_LIMIT, SERIAL_LIMIT } from "../../../src/ecs/references.ts";
import { anyNumber } from "./numbers.ts";
import { Bag, Extra, IsAsleep, Items, Marks, Nums, Rules, Spot, Trace } from "./schema.ts";

const WITH_FIELDS = [Nums, Marks, Bag, Trace, Extra, Spot];
export const COMPONENTS = [...WITH_FIELDS, IsAsleep];
export const COLUMNS = WITH_FIELDS.flatMap((component) =>
  Object.entries<Field>(component.fields).map(([key, field]) => ({
    component,
    key,
    field,
    label: `${component.name}.${key}`,
    width: field.length ?? 1,
  })),
);
const FAR_AWAY = [Number.NaN, Infinity, -Infinity, 1e6, -3e9, 1e30];
const WORDS_PER_SLICE = IDS_PER_SLICE / 32;
/** Workers start at a span of four slices, and the last entity is just beyond those. */
const LAST_WORD = 4 * WORDS_PER_SLICE + 1;
export const ID_COUNT = (LAST_WORD + 1) * 32;

export interface Start {
  /** The first id of each word of 32 that is in use. All its lanes have values, members or not. */
  readonly words: readonly number[];
  /** Every id in those words. */
  readonly ids: readonly number[];
  /** For each of `COLUMNS`, what it holds for `ids`. */
  readonly values: readonly Float64Array[];
  apply(world: World): void;
  valuesIn(world: World): Float64Array[];
}

export function startFor(seed: number): Start {
  const random = new Random(seed, 1);
  const anyBits = () => random.integer(0, 0xffff_ffff);
  const ragged = () =>
    random.pick([
      anyBits() & anyBits(),
      1 << anyBits(),
      ~(1 << anyBits()),
      0xff << anyBits(),
      anyBits() & 0xf00f_000f,
    ]);
  // Full words, one after another, at or across the border of two slices.
  const border = random.integer(1, 3) * WORDS_PER_SLICE - random.integer(0, 3);
  const middle = [ragged(), ...new Array(random.pick([1, 1, 2, 2, 3])).fill(-1), ragged()];
  const members = new Map<number, number>([
    [0, ((anyBits() & anyBits()) | 2) & ~1],
    ...middle.map((bits, index) => [border + index, bits] as const),
    [LAST_WORD, random.pick([1 << 31, 1, anyBits() | 16])],
  ]);
  const words = [...members.keys()].map((word) => word * 32);
  const ids = words.flatMap((first) => Array.from({ length: 32 }, (_, lane) => first + lane));
  const stretches = [
    { id: 0, row: 0, count: 32 },
    { id: border * 32, row: 32, count: middle.length * 32 },
    { id: LAST_WORD * 32, row: ids.length - 32, count: 32 },
  ];

  // An entity that is no member is dead, or is left out for one of three reasons.
  const holders = new Map(
    [Alive, Disabled, ...COMPONENTS].map((component) => [component, [] as number[]]),
  );
  const serials = new Map<number, number>();
  for (const id of ids) {
    const isMember = Boolean(Number(members.get(id >> 5)) & (1 << id));
    if (!isMember && (id === 0 || random.chance(0.6))) continue;
    const components = [Alive, Nums, Marks, Bag, Trace, Spot];
    if (!isMember && random.chance(0.5)) components.splice(random.integer(1, 4), 1);
    else if (!isMember) components.push(random.pick([IsAsleep, Disabled]));
    if (random.chance(0.5)) components.push(Extra);
    for (const component of components) holders.get(component)?.push(id);
    serials.set(id, random.integer(1000, random.pick([2000, SERIAL_LIMIT - 1])));
  }

  function codeFor({ shape, type }: Field, wildness: number): number {
    if (shape.kind === "bool") return random.integer(0, 1);
    if (shape.kind === "enum") return random.integer(0, shape.names.length - 1);
    if (shape.kind === "colour" || (type[0] !== "f" && random.chance(wildness / 3)))
      return anyBits();
    if (shape.kind !== "entity") return anyNumber(random, wildness);
    const id = random.pick(ids);
    const isStale = random.chance(0.15);
    return random.chance(0.1) ? 0 : ((serials.get(id) ?? 9) - Number(isStale)) * ID_LIMIT + id;
  }
  const wildness = ids.map(() => random.pick([0, 0, 0.1, 0.3, 1]));
  function codesFor(field: Field, rows: readonly number[]): Float64Array {
    const width = field.length ?? 1;
    const codes = new ARRAY_TYPES[field.type](rows.length * width);
    for (let at = 0; at < codes.length; at++)
      codes[at] = codeFor(field, rows[Math.floor(at / width)]);
    return new Float64Array(codes);
  }
  const coordinate = () =>
    random.chance(0.03) ? random.pick(FAR_AWAY) : random.integer(-40, 40) / 4;
  const values = COLUMNS.map(({ component, field }) => {
    if (component === Spot) return new Float64Array(Float32Array.from(ids, coordinate));
    return component === Trace ? new Float64Array(ids.length).fill(7) : codesFor(field, wildness);
  });
  const rules = Object.values(Rules.fields).map((field) => codesFor(field, [0.15]));
  const itemRows = new Array(random.integer(0, 5)).fill(0.2);
  const items = Object.values(Items.fields).map((field) => codesFor(field, itemRows));
  const tick = random.pick([1, random.integer(2, 9999), 2 ** 31 - 1, 2 ** 32 + 5]);
  const [before, now] = [0, 1].map(() => ({
    jump: random.integer(0, 1),
    steer: random.between(-1, 1),
    PointerX: random.between(-500, 500),
    PointerY: random.integer(-3, 3),
  }));

  function fill({ state }: World): void {
    for (const [component, list] of holders)
      for (const id of list) state.store(component).members.add(id);
    for (const [id, serial] of serials) state.serials[id] = serial;
    state.lastSerial = 100;
    for (const [index, { component, key, width }] of COLUMNS.entries()) {
      const { data } = state.store(component).column(key);
      for (const { id, row, count } of stretches) {
        data.set(values[index].subarray(row * width, (row + count) * width), id * width);
      }
    }
    for (const [field, { data }] of state.store(Rules).columns.entries()) data.set(rules[field]);
  }

  function apply(world: World): void {
    overwriteState(world.state, () => fill(world));
    const columns = Object.keys(Items.fields).map((key, field) => [
      key,
      Array.from(items[field], (code) => (key === "holder" ? code % ID_LIMIT : code)),
    ]);
    world.list(Items).load(Object.fromEntries(columns));
    world.random.state.set(random.state);
    world.clock = tick;
    world.input.beginTick(before);
    world.input.beginTick(now);
    world.events.clear();
  }

  function valuesIn({ state }: World): Float64Array[] {
    return COLUMNS.map(({ component, key, width }) => {
      const { data } = state.store(component).column(key);
      const codes = new Float64Array(ids.length * width);
      for (const { id, row, count } of stretches) {
        codes.set(data.subarray(id * width, (id + count) * width), row * width);
      }
      return codes;
    });
  }
  return { words, ids, values, apply, valuesIn };
}
