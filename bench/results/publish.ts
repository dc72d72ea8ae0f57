import { readFileSync, writeFileSync } from "node:fs";
import { chartOf } from "./chart.ts";
import { comparisons, headlineTable } from "./headlines.ts";
import { RESULTS_FILE, type Results, readResults, resultsText } from "./results.ts";
import { fullTable } from "./tables.ts";

/** Keeps these runs in place of their benchmarks' earlier ones, and rewrites the manual's figures. */
export function publish(runs: Results): void {
  const results = { ...readResults(), ...runs };
  writeFileSync(RESULTS_FILE, resultsText(results));
  for (const [path, text] of Object.entries(pagesOf(results))) writeFileSync(path, text);
}

/** What each file that shows results should hold, by its path. */
export function pagesOf(results: Results): Record<string, string> {
  const headlines = headlineTable(results);
  return {
    "README.md": filledIn("README.md", { headlines }),
    "docs/performance.md": filledIn("docs/performance.md", {
      headlines,
      results: fullTable(results),
    }),
    "docs/images/performance.svg": chartOf(comparisons(results)),
  };
}

/** Replaces what stands between each part's two marks. */
function filledIn(path: string, parts: Record<string, string>): string {
  let page = readFileSync(path, "utf8");
  for (const [name, text] of Object.entries(parts)) {
    const [opening, closing] = [`<!-- ${name}: written by npm run bench -->`, `<!-- /${name} -->`];
    const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
    if (start < 0 || end < start) throw new Error(`${path} lacks ${opening} and ${closing}.`);
    page = `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
  }
  return page;
}
