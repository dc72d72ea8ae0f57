import type { Bitset } from "../../ecs/bitset.ts";
import type { NumberArray } from "../../ecs/fields.ts";
import type { Query } from "../../ecs/query.ts";
import type { KernelEntry } from "../../kernels/threads.ts";
import type { World } from "../../runtime/world.ts";
import type { Neighbours, System } from "../compiled.ts";
import type { NeighbourOptions } from "../each.ts";
import { scaleFor } from "./cells.ts";
import { BLOCK_BITS, MOST_BAND_BITS, SETTINGS } from "./crowd.ts";
import { othersIn, radiusIn } from "./options.ts";

/** In the order of their numbers. If the neighbours are another set, its four come after these. */
const SORT = { tally: 0, allot: 1, deal: 2, sortBands: 3 };
const PASSES_IN_SORT = 4;
/** WebAssembly has these two after the sorts. */
const RUN = { visit: 0, collect: 1 };

/** An entity with neighbours takes as long as many without, so threads are told that it is several. */
const USUAL_WEIGHT_BITS = 2;
/** Threads take no longer a range than the ids of the largest world. */
const MOST_IDS = 1 << 24;

/** The engine's side of a `Crowd`. */
interface CrowdInputs {
  readonly members: NumberArray;
  readonly settings: NumberArray;
  readonly firstPass: number;
  version: number;
  count: number;
}

/** Runs the passes of a compiled system that has neighbours. Only such code imports it. */
export class NeighbourGrid {
  readonly #passes: Neighbours["passes"];
  readonly #others: Query;
  readonly #crowds: readonly CrowdInputs[];
  readonly #reach: NumberArray;
  #within = Number.NaN;

  constructor(
    private readonly world: World,
    private readonly options: NeighbourOptions,
    compiled: System,
    private readonly buffers: readonly NumberArray[],
    /** Takes the number of a pass where a kernel takes its members. Absent for the scalar body. */
    private readonly simd: KernelEntry | undefined,
  ) {
    const named = (name: string) =>
      buffers[compiled.buffers.findIndex((one) => one.kind === "scratch" && one.name === name)];
    this.#passes = (compiled.neighbours as Neighbours).passes;
    this.#others = othersIn(world, options);
    this.#reach = named("reach");
    this.#crowds = ["own", "others"]
      .slice(0, this.#passes.length / PASSES_IN_SORT)
      .map((crowd, index) => ({
        members: named(`${crowd}.members`),
        settings: named(`${crowd}.settings`),
        firstPass: index * PASSES_IN_SORT,
        version: -1,
        count: 0,
      }));
  }

  /** Sorts the system's entities, and those that they look at. */
  sort(members: Bitset): void {
    const within = radiusIn(this.world, this.options);
    if (within !== this.#within) {
      this.#reach[0] = this.#within = within;
      this.#reach[1] = scaleFor(within);
    }
    this.#sort(this.#crowds[0], members);
    if (this.#crowds.length > 1) this.#sort(this.#crowds[1], this.#others.matches());
  }

  /** Runs the SIMD body on the sorted crowd. */
  run(): void {
    const { count, settings } = this.#crowds[0];
    const firstPass = this.#passes.length;
    this.#pass(firstPass + RUN.visit, 0, workIn(count));
    this.#pass(firstPass + RUN.collect, settings[SETTINGS.firstId], settings[SETTINGS.endId]);
  }

  /** How many ids of a plain system would be as much work to share out. */
  workIn(members: Bitset): number {
    return workIn(members.count());
  }

  #sort(crowd: CrowdInputs, members: Bitset): void {
    const { settings, firstPass } = crowd;
    if (crowd.version !== members.version) {
      crowd.version = members.version;
      crowd.members.set(members.words);
      crowd.count = members.count();
    }
    const { count } = crowd;
    const start = count && ((members.firstWord * 32) >> BLOCK_BITS) << BLOCK_BITS;
    const end = count && members.endWord * 32;
    settings[SETTINGS.firstId] = start;
    settings[SETTINGS.endId] = end;
    settings[SETTINGS.count] = count;
    settings[SETTINGS.weightBits] = weightBitsOf(count);
    // Over twice the root of the count, which leaves a round or square crowd one row to a band.
    settings[SETTINGS.bandBits] = Math.min(((33 - Math.clz32(count)) >> 1) + 1, MOST_BAND_BITS);
    this.#pass(firstPass + SORT.tally, start, end);
    this.#pass(firstPass + SORT.allot, 0, 32);
    this.#pass(firstPass + SORT.deal, start, end);
    this.#pass(firstPass + SORT.sortBands, 0, roundUp(count));
  }

  #pass(pass: number, start: number, end: number): void {
    if (this.simd) this.simd(pass, start, end);
    else this.#passes[pass](this.buffers, start, end);
  }
}

function weightBitsOf(count: number): number {
  return count << USUAL_WEIGHT_BITS <= MOST_IDS ? USUAL_WEIGHT_BITS : 0;
}

function workIn(count: number): number {
  return roundUp(count << weightBitsOf(count));
}

/** Threads share out multiples of 32. */
function roundUp(count: number): number {
  return (count + 31) & -32;
}
