export interface Target {
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly below?: number;
}

/** One figure of a benchmark. */
export interface Row {
  /** What it and the rows beside it are about, in a benchmark with several parts. */
  readonly heading?: string;
  readonly measure: string;
  readonly figure: number;
  readonly unit: string;
  readonly target?: Target;
}

const SIGNS = { atLeast: "≥", atMost: "≤", below: "<" };

/** A NaN misses any target. */
export function isMissed({ figure, target }: Row): boolean {
  if (!target) return false;
  const { atLeast = -Infinity, atMost = Infinity, below = Infinity } = target;
  return !(figure >= atLeast && figure <= atMost && figure < below);
}

/** A near miss gets more digits, or it would read as its limit. */
export function figureText(row: Row): string {
  const text = format(row.figure);
  const readsAsLimit = Object.values(row.target ?? {}).some((limit) => format(limit) === text);
  return readsAsLimit && isMissed(row) ? format(row.figure, 5) : text;
}

export function targetText(target: Target | undefined): string {
  if (!target) return "no target";
  return Object.entries(target)
    .map(([kind, limit]) => `${SIGNS[kind as keyof Target]} ${format(limit)}`)
    .join(", ");
}

export function format(figure: number, digits = 3): string {
  const style =
    figure >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
  return figure.toLocaleString("en", style);
}
