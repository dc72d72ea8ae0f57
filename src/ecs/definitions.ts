import { elementProblem } from "./check-value.ts";
import { elementOf, type Fields, isWhole, type Values } from "./fields.ts";

/** Says that a definition serves only the eye. */
export interface PresentationOption {
  /** It is left out of hashes and of a recording's fingerprint, so no rule may depend on it. */
  readonly presentation?: boolean;
}

interface Layout<F extends Fields, Name extends string> extends PresentationOption {
  readonly name: Name;
  readonly fields: F;
  /** @internal Where every world keeps this definition's store. */
  readonly slot: number;
}

/** Any component. It is also the bitecs component, for bitecs's own functions. */
export interface Component<F extends Fields = Fields, Name extends string = string>
  extends Layout<F, Name> {
  readonly kind: "component";
}

/** A component with values for `spawn` or `create`: `Position({ x: 3 })`. */
export interface ComponentValues {
  readonly kind: "values";
  readonly of: Component;
  readonly values: object;
}

/** What `defineComponent` gives. Call it with the values for a spawn: `Position({ x: 3 })`. */
export interface DefinedComponent<F extends Fields, Name extends string>
  extends Component<F, Name> {
  (values: Partial<Values<F>>): ComponentValues;
}

/** Fields that exist once per world. */
export interface Resource<F extends Fields = Fields, Name extends string = string>
  extends Layout<F, Name> {
  readonly kind: "resource";
}

export type Stored<F extends Fields = Fields> = Component<F> | Resource<F>;
/** The fields of a definition that has none, such as a tag. */
export type NoFields = Record<never, never>;

let nextSlot = 0;

/** With no fields, a tag. */
export function defineComponent<const Name extends string, F extends Fields = NoFields>(
  name: Name,
  fields: F = {} as F,
  { presentation = false }: PresentationOption = {},
): DefinedComponent<F, Name> {
  checkDefaults(name, fields, { takesLists: true });
  // Its key names the function. Redefining `name` would make each read of its properties a slow lookup.
  const { [name as string]: withValues } = {
    [name]: (values: object): ComponentValues => ({ kind: "values", of: component, values }),
  };
  const layout = { kind: "component", fields, presentation, slot: nextSlot++ } as const;
  const component = Object.assign(withValues, layout) as DefinedComponent<F, Name>;
  return component;
}

/** Fields that exist once per world, such as a score. `world.resource` reads and writes them. */
export function defineResource<const Name extends string, F extends Fields>(
  name: Name,
  fields: F,
  { presentation = false }: PresentationOption = {},
): Resource<F, Name> {
  checkDefaults(name, fields, { takesLists: true });
  return { kind: "resource", name, fields, presentation, slot: nextSlot++ };
}

export function checkDefaults(owner: string, fields: Fields, { takesLists = false } = {}): void {
  for (const [key, field] of Object.entries(fields)) {
    if (typeof field?.shape !== "object") {
      throw new Error(
        `${owner}.${key} is not a field. Write it as a call, such as f32() or u8(3).`,
      );
    }
    if (field.shape.kind === "list" && !takesLists) {
      throw new Error(
        `${owner}.${key}: only a component, a behaviour or a resource can have a list field. Keep the list in one of those.`,
      );
    }
    const element = elementOf(field);
    // An infinite default stands for "no limit", which a scene gets by leaving the field out.
    if (!isWhole(element.type) && Math.abs(Number(element.initial)) === Infinity) continue;
    const problem = elementProblem(element, element.initial);
    if (problem) throw new Error(`The default of ${owner}.${key}: ${problem}`);
  }
}

/** The names of the fields that scenes write and reports show. */
export function visibleFields(fields: Fields): string[] {
  return Object.keys(fields).filter((key) => !fields[key].hidden);
}
