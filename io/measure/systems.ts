import type { SystemReport, World } from "tickloom";
import { rounded } from "./format.ts";
import type { ReportRow } from "./report.ts";

/** How each compiled system and kernel among these steps has run, by name. */
export function reportsOf(world: World, steps: Iterable<string>): Map<string, SystemReport> {
  const wanted = new Set(steps);
  const systems = Object.values(world.scene.catalogue.systems).flat();
  return new Map(
    systems.flatMap(({ name, report }) =>
      report && wanted.has(name) ? [[name, report(world)]] : [],
    ),
  );
}

/** For a report's row, from the milliseconds a tick in each step. */
export function systemRows(world: World, steps: ReadonlyMap<string, number>): ReportRow["systems"] {
  const reports = reportsOf(world, steps.keys());
  const rows = [...steps].map(([name, mean]) => ({
    name,
    mean: rounded(mean),
    ran: reports.get(name),
  }));
  return rows.sort((a, b) => b.mean - a.mean);
}

const BODIES = { simd: "SIMD", scalar: "scalar", source: "not compiled" };

/** Such as "SIMD, 4 lanes, f32, 2 threads". */
export function describeRun({ body, lanes, precision, threads }: SystemReport): string {
  const width = body === "simd" && lanes.length > 0 && `${lanes.join(" and ")} lanes`;
  const sharing = `${threads} ${threads === 1 ? "thread" : "threads"}`;
  return [BODIES[body], width, precision, sharing].filter(Boolean).join(", ");
}

/** A line for each part that ran one lane at a time. */
export function describeSerial({ serial }: SystemReport): string[] {
  return serial.map(({ file, line, what }) => `${file}:${line}: one lane at a time: ${what}`);
}
