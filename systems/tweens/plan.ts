import {
  type Catalogue,
  type Component,
  type Field,
  packColour,
  type Resource,
  type RowOf,
  unknownName,
  valueProblem,
} from "tickloom";
import type { Tweens } from "tickloom/components/tweens";
import { EASINGS } from "./curves.ts";

export type TweenData = RowOf<typeof Tweens>;
type StepData = NonNullable<TweenData["steps"]>[number];
type Path = readonly (string | number)[];
export type Report = (path: Path, message: string) => void;

const DEFAULT_SECONDS = 0.3;
export const ENDS = ["from", "to", "by"] as const;

/** A tween with its names looked up and its steps laid out in time, in seconds. */
export interface Plan {
  readonly data: TweenData;
  readonly tracks: readonly PlannedTrack[];
  readonly seconds: number;
}

export interface PlannedTrack extends Partial<Record<(typeof ENDS)[number], number>> {
  readonly definition: Component | Resource;
  readonly field: string;
  readonly element: number;
  readonly start: number;
  readonly end: number;
  readonly easing: number;
}

type Move = Omit<PlannedTrack, "start" | "end" | "easing">;

export function planOf(data: TweenData, catalogue: Catalogue, report: Report): Plan {
  const { events } = catalogue;
  if (data.emit !== undefined && !events.has(data.emit)) {
    report(["emit"], unknownName("event", data.emit, events.keys()));
  }
  for (const key of data.steps ? ENDS : []) {
    if (data[key])
      report([key], `a tween with "steps" has no "${key}" of its own. Make it a step.`);
  }

  const tracks: PlannedTrack[] = [];
  let [previousStart, length] = [0, 0];
  // A tween's own delay comes once, before all its plays.
  const steps: StepData[] = data.steps ?? [{ ...data, delay: 0 }];
  for (const [index, step] of steps.entries()) {
    const start = (step.together ? previousStart : length) + (step.delay ?? 0);
    const end = start + (step.seconds ?? data.seconds ?? DEFAULT_SECONDS);
    const easing = EASINGS.indexOf(step.ease ?? data.ease ?? "linear");
    const within: Report = (path, message) =>
      report(data.steps ? ["steps", index, ...path] : path, message);
    for (const move of movesOf(step, catalogue, within))
      tracks.push({ ...move, start, end, easing });
    previousStart = start;
    length = Math.max(length, end);
  }
  return { data, tracks, seconds: length };
}

export function definitionNamed(
  catalogue: Catalogue,
  name: string,
): Component | Resource | undefined {
  return catalogue.components.get(name) ?? catalogue.resources.get(name);
}

export function canTween({ shape, hidden }: Field): boolean {
  return !hidden && (shape.kind === "number" || shape.kind === "colour");
}

function movesOf(step: StepData, catalogue: Catalogue, report: Report): Move[] {
  const moves = new Map<string, Move>();
  for (const end of ENDS) {
    for (const [name, values] of Object.entries(step[end] ?? {})) {
      const definition = definitionNamed(catalogue, name);
      if (!definition) {
        const known = [...catalogue.components.keys(), ...catalogue.resources.keys()];
        report([end, name], unknownName("component", name, known));
        continue;
      }
      for (const [field, value] of Object.entries(values)) {
        const problem = problemOf(definition, field, value, end === "by");
        if (problem) report([end, name, field], problem);
        for (const [element, part] of problem ? [] : [value].flat().entries()) {
          const key = `${name}.${field}.${element}`;
          const move = moves.get(key) ?? { definition, field, element };
          if (end === "by" && moves.has(key)) {
            report(
              [end, name, field],
              'a field with "by" takes no "from" or "to". Use one or the other.',
            );
          }
          moves.set(key, { ...move, [end]: typeof part === "string" ? packColour(part) : part });
        }
      }
    }
  }
  return [...moves.values()];
}

function problemOf(
  { fields }: Component | Resource,
  key: string,
  value: unknown,
  isDistance: boolean,
): string | undefined {
  if (!Object.hasOwn(fields, key) || fields[key].hidden) {
    const visible = Object.keys(fields).filter((name) => !fields[name].hidden);
    return unknownName("field", key, visible);
  }
  const field = fields[key];
  if (!canTween(field))
    return "only a number or a colour can be tweened. Set this one when the tween ends.";
  if (!isDistance) return valueProblem(field, value);
  if (field.shape.kind !== "number") return 'a colour has no distance to go "by". Use "to".';
  const span = field.shape.max - field.shape.min;
  return valueProblem({ ...field, shape: { kind: "number", min: -span, max: span } }, value);
}
