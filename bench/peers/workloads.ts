/** The five workloads that JavaScript ECS libraries are usually compared on, and the bodies. */
export const WORKLOADS = ["packed", "simple", "fragmented", "cycle", "addRemove"] as const;
export type Workload = (typeof WORKLOADS)[number];

/** Each component has one whole number, `value`. */
export const NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ", "Data"];
/** Room for the entities of any of the five. */
export const CAPACITY = 4000;

export interface Group {
  readonly count: number;
  readonly components: readonly string[];
}

const thousandWith = (letters: string): Group => ({ count: 1000, components: [...letters] });

export const GROUPS: Record<Workload, readonly Group[]> = {
  // Five systems, each of which doubles one component.
  packed: [thousandWith("ABCDE")],
  // Three systems swap A with B, C with D, and C with E.
  simple: ["AB", "ABC", "ABCD", "ABCE"].map(thousandWith),
  // One system doubles Data.
  fragmented: NAMES.slice(0, 26).map((letter) => ({ count: 100, components: [letter, "Data"] })),
  // One system makes two entities with a B for each A. The next adds up and destroys every B.
  cycle: [thousandWith("A")],
  // One system gives each A a B. The next adds up and removes every B. A new B has its A's value.
  addRemove: [thousandWith("A")],
};

/** A workload's entities in the order of their making, as the first value of each component. */
export function entitiesOf(workload: Workload): Record<string, number>[] {
  return GROUPS[workload]
    .flatMap(({ count, components }) => Array.from({ length: count }, () => components))
    .map((components, index) =>
      Object.fromEntries(components.map((name) => [name, 1 + index + 5000 * NAMES.indexOf(name)])),
    );
}

/** One library, set up for one piece of work. */
export interface Contender {
  /** Gives a promise only if the library's own tick does. */
  tick(): unknown;
  /** Numbers that are the same in every library after the same ticks. */
  results(): number[];
}

export interface Library {
  workload(workload: Workload): Contender | Promise<Contender>;
  bodies(count: number): Contender | Promise<Contender>;
}

/** The latest sum of B, then for each component how many hold it and their values in order. */
export function resultsOf(sum: number, valuesOf: (name: string) => ArrayLike<number>): number[] {
  const sorted = NAMES.map((name) => Array.from(valuesOf(name)).sort((a, b) => a - b));
  return [sum, ...sorted.flatMap((values) => [values.length, ...values])];
}

/** What the descriptions above lead to, worked out with no library. */
export function expectedResults(workload: Workload, ticks: number): number[] {
  const entities = entitiesOf(workload);
  const doubled = { packed: [..."ABCDE"], fragmented: ["Data"] }[workload as string] ?? [];
  const swapped = workload === "simple" ? ["AB", "CD", "CE"] : [];
  // Doubling reaches 0 in 32 steps, and the swaps repeat every two.
  for (let tick = 0; tick < Math.min(ticks, 32 + (ticks % 2)); tick++) {
    for (const entity of entities) {
      for (const name of doubled) if (name in entity) entity[name] <<= 1;
      for (const [one, other] of swapped) {
        if (one in entity && other in entity) {
          [entity[one], entity[other]] = [entity[other], entity[one]];
        }
      }
    }
  }
  const copies = { cycle: 2, addRemove: 1 }[workload as string] ?? 0;
  const sum = copies * entities.reduce((total, { A = 0 }) => total + A, 0);
  return resultsOf(sum, (name) => entities.flatMap((entity) => entity[name] ?? []));
}

/** A tick, for a library that leaves the calling of systems to its user. */
export function inTurn(systems: readonly (() => void)[]): () => void {
  return () => {
    for (let index = 0; index < systems.length; index++) systems[index]();
  };
}
