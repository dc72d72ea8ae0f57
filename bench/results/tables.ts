import { TITLES } from "./contents.ts";
import type { Results, Run } from "./results.ts";
import { figureText, isMissed, type Row, targetText } from "./row.ts";

export function table(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(columns), `|${"---|".repeat(columns.length)}`, ...rows.map(line)].join("\n");
}

/** Every row of every benchmark, after a count of the targets and a list of those missed. */
export function fullTable(results: Results): string {
  const runs = Object.keys(TITLES).flatMap((name) =>
    results[name] ? [{ name, ...results[name] }] : [],
  );
  const machines = [...new Set(runs.map(({ machine }) => machine))];
  const targets = runs.flatMap(({ rows }) => rows.filter(({ target }) => target));
  const missed = targets.filter(isMissed).length;
  const withMisses = runs
    .filter(({ rows }) => rows.some(isMissed))
    .map(({ name }) => `[${TITLES[name]}](#${anchorOf(TITLES[name])})`);
  const summary = [
    `Measured on ${machines.join("; and ")}.`,
    `Of ${targets.length} targets, ${targets.length - missed} are met.`,
    ...(missed > 0 ? [`The misses are in bold, under: ${withMisses.join("; ")}.`] : []),
  ];
  return [summary.join("\n"), ...runs.map((run) => section(run.name, run))].join("\n\n");
}

function section(name: string, { rows }: Run): string {
  const lines = rows.flatMap((row, index) => {
    const opensPart = row.heading !== undefined && row.heading !== rows[index - 1]?.heading;
    return opensPart ? [[`*${row.heading}*`, "", ""], cellsOf(row)] : [cellsOf(row)];
  });
  const command = `\`npm run bench -- ${name}\``;
  return `### ${TITLES[name]}\n\n${table([command, "figure", "target"], lines)}`;
}

function cellsOf(row: Row): string[] {
  const figure = `${figureText(row)} ${row.unit}`.trim();
  const target = targetText(row.target);
  return isMissed(row)
    ? [row.measure, `**${figure}**`, `**${target}, missed**`]
    : [row.measure, figure, target];
}

function anchorOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}
