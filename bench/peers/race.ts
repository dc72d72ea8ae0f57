import { heading, median, report } from "../harness.ts";
import { type Entrant, PEERS } from "./libraries.ts";
import type { Runner } from "./runner.ts";

const ROUNDS = 31;

export type Times = Record<Entrant, number>;

/** The median milliseconds a tick. They take turns, so that a busy moment slows all alike. */
export async function race(runners: Runner[], ticksARound: number[]): Promise<Times> {
  const times = runners.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, runner] of runners.entries()) {
      times[index].push(await runner.time(ticksARound[index]));
    }
  }
  return Object.fromEntries(
    runners.map(({ entrant }, index) => [entrant, median(times[index])]),
  ) as Times;
}

export function fastestPeer(tick: Times): number {
  return Math.min(...PEERS.map((name) => tick[name]));
}

export function show(title: string, tick: Times, scale: number, unit: string): void {
  heading(title);
  for (const [name, time] of Object.entries(tick)) report(name, time * scale, unit);
}
