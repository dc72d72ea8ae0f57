// The `Crowd` that the engine's sort and search are compiled with.
import { INT32 } from "../ir/facts.ts";
import { type Buffer, constant, type Node, RANGES } from "../ir/ir.ts";
import { structure } from "../lower/arguments.ts";
import { arrayOf } from "../lower/members.ts";
import { reachOf } from "../lower/neighbours.ts";
import type { Unit } from "../lower/unit.ts";
import {
  callable,
  demand,
  NOTHING,
  number,
  type Place,
  type Structure,
  type Value,
} from "../lower/values.ts";
import { type CrowdPlan, type Records, scratch } from "./crowd-plan.ts";
import type { CrowdEngine } from "./engine.ts";

export interface CrowdSource {
  readonly engine: CrowdEngine;
  readonly plan: CrowdPlan;
  readonly axes: readonly Buffer[];
  readonly precision: string;
  /** The bitset of the entities that are left to the scalar body, if any can be. */
  readonly deferred: Buffer | undefined;
}

export function crowdValue(unit: Unit, source: CrowdSource): Structure {
  const { code, setting } = unit;
  const { plan, axes, precision } = source;
  const { SETTINGS, BAND_FIELDS, BLOCK_BITS, MOST_BAND_BITS, BUCKETS_EACH } = source.engine;
  const mostBands = (1 << MOST_BAND_BITS) + 1;

  const given = (key: string, perId: number, extra: number) =>
    scratch(setting.manifest, `${plan.name}.${key}`, "i32", perId, extra);
  const changing = (key: string, perId: number, extra = 0) =>
    Object.assign(given(key, perId, extra), { isWritten: true });
  const array = (buffer: Buffer) => () => trustedArray((index) => elementOf(unit, buffer, index));

  const bands = changing("bands", 0, mostBands * BAND_FIELDS.length);
  function bandAt(index: Node): Place {
    const first = code.op("mul", index, BAND_FIELDS.length);
    const member = (key: string) =>
      elementOf(unit, bands, code.op("add", first, BAND_FIELDS.indexOf(key)));
    return {
      get: () => ({ kind: "object", label: "a band", keys: BAND_FIELDS, member }),
      set() {},
    };
  }
  // A cell follows from the number that distances are measured with.
  const axis = (column: Buffer) => () =>
    callable(([id], at) => {
      const value = code.load(column, demand("number", id, at), RANGES[column.type]);
      const isRounded = precision === "f32" && column.type === "f64";
      return number(isRounded ? code.op("fround", value) : value);
    });
  const copying = (copy: typeof copyIn) => () =>
    callable(([id, place], at) => {
      copy(unit, source, demand("number", id, at), demand("number", place, at));
      return NOTHING;
    });
  const touching = (records: Records) => () =>
    callable(([place], at) => number(touch(unit, records, demand("number", place, at))));
  const settingCount = Object.keys(SETTINGS).length;
  const settings = Object.entries(SETTINGS).map(([key, index]) => [
    key,
    () => number(code.load(given("settings", 0, settingCount), constant(index), INT32)),
  ]);

  return structure("a crowd", {
    ...Object.fromEntries(settings),
    scale: () => number(code.load(reachOf(unit), constant(1), undefined)),
    members: array(given("members", 1 / 32, 0)),
    tallies: array(changing("tallies", mostBands / (1 << BLOCK_BITS), mostBands)),
    bandStarts: array(changing("bandStarts", 0, mostBands + 1)),
    bands: () => trustedArray(bandAt),
    buckets: array(changing("buckets", BUCKETS_EACH, mostBands + 1)),
    places: array(changing("places", 1)),
    order: array(changing("order", 1)),
    rows: array(plan.copies.whole("row")),
    columns: array(plan.copies.whole("column")),
    x: axis(axes[0]),
    y: axis(axes[1]),
    copyIn: copying(copyIn),
    copyOut: copying(copyOut),
    touchCopies: touching(plan.copies),
    touchResults: touching(plan.results),
    sink: array(changing("sink", 0, 1)),
  });
}

function copyIn({ code }: Unit, { plan }: CrowdSource, id: Node, place: Node): void {
  for (const [from, buffer] of plan.copies.entries()) {
    if (typeof from === "string" && from !== "id") continue;
    const value = from === "id" ? id : code.load(from, id, RANGES[from.type]);
    code.push({ kind: "store", buffer, index: place, value });
  }
}

function copyOut({ code }: Unit, { plan, deferred }: CrowdSource, id: Node, place: Node): void {
  const store = (buffer: Buffer, index: Node, value: Node) =>
    code.push({ kind: "store", buffer, index, value });
  for (const [to, result] of plan.results.entries()) {
    const value = code.load(result, place, RANGES[result.type]);
    if (typeof to !== "string") store(to, id, value);
    else if (deferred) {
      code.branch(code.op("truthy", value), () => {
        const word = code.op("add", code.op("shr", id, 5), 1);
        const bits = code.op("bitOr", code.load(deferred, word, INT32), code.op("shl", 1, id));
        store(deferred, word, bits);
        store(deferred, constant(0), constant(1));
      });
    }
  }
}

/** Reads the first field in each of the records' arrays, and counts those below 0. */
function touch({ code }: Unit, records: Records, place: Node): Node {
  return records
    .entries()
    .filter(([, field]) => field.packing?.offset === 0)
    .map(([, field]) => code.op("lt", code.load(field, place, undefined), 0))
    .reduce((sum, holds) => code.op("add", sum, code.op("select", holds, 1, 0)), constant(0));
}

function trustedArray(at: (index: Node) => Place): Value {
  return arrayOf("an array of the engine's", { at, length: () => constant(0), isTrusted: true });
}

function elementOf({ code }: Unit, buffer: Buffer, index: Node): Place {
  return {
    get: () => number(code.load(buffer, index, INT32)),
    set: (value, at) =>
      code.push({ kind: "store", buffer, index, value: demand("number", value, at) }),
  };
}
