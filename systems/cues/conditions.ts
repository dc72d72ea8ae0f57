import {
  type Expansion,
  type Field,
  type Fields,
  type Place,
  unknownName,
  valueProblem,
} from "tickloom";

/** The values that each named field may have. */
type Conditions = Record<string, unknown[]>;

type RowFinder = Pick<Expansion, "rowOf">;

/** A written `"when"` as lists of values, each checked against its field. It chooses a `thing`. */
export function readConditions(
  written: Readonly<Record<string, unknown>> | undefined,
  fields: Fields,
  place: Place,
  scene: RowFinder,
  thing = "sound",
): Conditions {
  const conditions = Object.entries(written ?? {}).map(([name, wanted]) => {
    const values = Array.isArray(wanted) ? wanted : [wanted];
    if (!Object.hasOwn(fields, name)) {
      place.at(name).reportKey(unknownName("field", name, Object.keys(fields)));
    } else {
      const problem = conditionProblem(fields[name], values, scene, thing);
      if (problem) place.at(name).report(problem);
    }
    return [name, values];
  });
  return Object.fromEntries(conditions);
}

function conditionProblem(
  field: Field,
  values: unknown[],
  scene: RowFinder,
  thing: string,
): string | undefined {
  const { shape } = field;
  if (shape.kind === "entity" || field.length !== undefined) {
    return `an entity or an array cannot choose a ${thing}. Use a number, text, bool, enum or row field.`;
  }
  if (values.length === 0) return `expected at least one value, or the ${thing} would never play.`;
  for (const value of values) {
    const problem = valueProblem(field, value);
    if (problem) return problem;
    if (shape.kind !== "row" || typeof value !== "string") continue;
    if (scene.rowOf(shape.table, value) === undefined) {
      return `the table "${shape.table.name}" has no row ${JSON.stringify(value)}.`;
    }
  }
  return undefined;
}

/** Whether an event with these values plays the cue. */
export function cueMatches(
  { when }: { readonly when: Conditions },
  values: Readonly<Record<string, unknown>>,
): boolean {
  for (const name in when) if (!when[name].includes(values[name])) return false;
  return true;
}
