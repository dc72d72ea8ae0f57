import type { Blueprint, WrittenValues } from "../ecs/blueprint.ts";
import { elementProblem, listProblem } from "../ecs/check-value.ts";
import { Disabled, isEngineOwn, Name } from "../ecs/core-components.ts";
import { type Component, type Stored, visibleFields } from "../ecs/definitions.ts";
import { elementOf, type Field } from "../ecs/fields.ts";
import { quote, unknownInScene, unknownName } from "../text/suggest.ts";
import type { Draft } from "./draft.ts";
import { isObject, type Place } from "./problems.ts";

export const NO_COMPONENTS: Blueprint = new Map();
export const DISABLED: Blueprint = new Map([[Disabled, {}]]);

/** Checks what a scene writes for components and resources, and keeps the part that is valid. */
export class ValueChecker {
  /** Whether a path to a relative has been written so far. */
  hasSeenPath = false;
  /** False once it is known that no path can lead anywhere. */
  acceptsPaths = true;
  readonly #components: ReadonlyMap<string, Component>;

  constructor(
    private readonly draft: Draft,
    readonly entityNames: ReadonlySet<string>,
  ) {
    const writable = [...draft.catalogue.components].filter(([, c]) => isWritable(c));
    this.#components = new Map(writable);
  }

  /** `count` is that of an entry of the scene's entities, the only place for `each`. */
  components(written: unknown, place: Place, count?: number): Blueprint {
    if (written === undefined) return NO_COMPONENTS;
    const blueprint = new Map<Component, WrittenValues>();
    for (const [name, values] of place.entries(written)) {
      const component = this.#components.get(name);
      if (component)
        blueprint.set(component, this.fields(component, values, place.at(name), count));
      else if (this.draft.catalogue.resources.has(name)) {
        place.at(name).reportKey(`"${name}" is a resource. Write it inside "resources".`);
      } else place.at(name).reportKey(unknownInScene("component", name, this.#components.keys()));
    }
    return blueprint;
  }

  fields({ kind, fields }: Stored, written: unknown, place: Place, count?: number): WrittenValues {
    const values: Record<string, unknown> = {};
    for (const [key, value] of place.entries(written)) {
      if (!Object.hasOwn(fields, key) || fields[key].hidden) {
        place.at(key).reportKey(unknownName("field", key, visibleFields(fields)));
      } else if (this.#fits(fields[key], value, place.at(key), count)) {
        values[key] = value;
        if (elementOf(fields[key]).shape.kind !== "entity") continue;
        if (kind === "resource")
          this.#refusePaths(value, ".", "a resource has no family", place.at(key));
        if (count !== undefined)
          this.#refusePaths(value, "..", "an entry has no parent", place.at(key));
      }
    }
    return values;
  }

  /** Reports the paths in `value` that begin with `start`. */
  #refusePaths(value: unknown, start: string, reason: string, place: Place): void {
    for (const path of [value].flat().filter(isRelativePath)) {
      if (!path.startsWith(start) || this.entityNames.has(path)) continue;
      place.report(`${quote(path)} leads nowhere: ${reason}. Use an entity's name.`);
    }
  }

  #fits(field: Field, value: unknown, place: Place, count?: number): boolean {
    const most = field.shape.kind === "list" ? field.shape.maxLength : field.length;
    if (most === undefined) return this.#elementFits(field, value, place, count);
    if (!accept(listProblem(most, value), place)) return false;
    return each(value as unknown[], place, (element, at) =>
      this.#elementFits(elementOf(field), element, at, count),
    );
  }

  #elementFits(field: Field, value: unknown, place: Place, count?: number): boolean {
    const { kind } = field.shape;
    const constantFits = (constant: unknown, at: Place) =>
      accept(this.#problem(field, constant), at);
    if (!isObject(value) || kind === "entity") return constantFits(value, place);

    const draws = kind === "number" || kind === "colour" ? ["between", "pick"] : ["pick"];
    const [draw, ...others] = Object.keys(value);
    if (draw === undefined || others.length > 0) {
      return accept(`expected a value, or an object with one key: ${draws.join(" or ")}.`, place);
    }
    if (draw === "each") return this.#eachFits(field, value.each, place.at(draw), count);
    if (!draws.includes(draw)) return accept(unknownName("key", draw, draws), place.at(draw));
    const choices = value[draw];
    return (
      accept(drawProblem(draw, choices), place.at(draw)) &&
      each(choices as unknown[], place.at(draw), constantFits)
    );
  }

  #eachFits(field: Field, list: unknown, place: Place, count: number | undefined): boolean {
    if (count === undefined) return accept('only an entry of "entities" can use "each".', place);
    if (!Array.isArray(list) || list.length !== count) {
      return accept(
        `expected a list of ${count} values, as "count" says, not ${quote(list)}.`,
        place,
      );
    }
    const misfit = list.findIndex((item) => this.#problem(field, item) !== undefined);
    return misfit === -1 || accept(this.#problem(field, list[misfit]), place.at(misfit));
  }

  #problem(field: Field, value: unknown): string | undefined {
    const { shape } = field;
    if (shape.kind === "entity") {
      if (value === null || this.entityNames.has(value as string)) return undefined;
      // A path is followed once the whole family is known.
      if (this.acceptsPaths && isRelativePath(value)) {
        this.hasSeenPath = true;
        return undefined;
      }
      if (typeof value === "string") return unknownName("entity", value, this.entityNames);
      return `expected an entity's name, or null, not ${quote(value)}.`;
    }
    if (shape.kind === "row" && typeof value === "string") {
      const rows = this.draft.rowsOf(shape.table.name);
      if (!rows.has(value)) return unknownName(`row of "${shape.table.name}",`, value, rows.keys());
    }
    return elementProblem(field, value);
  }
}

/** A name is written beside `"components"`, where it is checked for duplicates. */
export function isWritable(component: Component): boolean {
  return !isEngineOwn(component) && component !== Name;
}

/** Such as `".."`, `"../ring"` or `"./turret/barrel"`: a way from an entity to one of its family. */
export function isRelativePath(value: unknown): value is string {
  return typeof value === "string" && (value === ".." || /^\.\.?\//.test(value));
}

function drawProblem(draw: string, choices: unknown): string | undefined {
  const list = Array.isArray(choices) ? choices : [];
  if (draw === "pick") {
    return list.length > 0 ? undefined : `expected a list of choices, not ${quote(choices)}.`;
  }
  if (list.length !== 2) return `expected [low, high], not ${quote(choices)}.`;
  const reversed = typeof list[0] === "number" && list[0] > list[1];
  return reversed ? `expected the lower end first, not ${quote(choices)}.` : undefined;
}

function accept(problem: string | undefined, place: Place): boolean {
  if (problem !== undefined) place.report(problem);
  return problem === undefined;
}

/** Unlike `every`, this goes on after a misfit, so that each is reported. */
function each(list: unknown[], place: Place, fits: (item: unknown, place: Place) => boolean) {
  return list.map((item, index) => fits(item, place.at(index))).every(Boolean);
}

/** Fields merge one by one, and `over` wins. */
export function overlay(under: Blueprint | undefined, over: Blueprint): Blueprint {
  if (!under || over.size === 0) return under ?? over;
  const merged = new Map(under);
  for (const [component, values] of over)
    merged.set(component, { ...under.get(component), ...values });
  return merged;
}
