/** Large enough that taking a slice costs nothing beside running it, and small enough to share out. */
export const IDS_PER_SLICE = 8192;
/** Above the number of slices in the largest world. */
export const TICKETS_PER_KERNEL = 4096;
/** How often a thread polls a cell before it sleeps: some tens of microseconds' worth. */
export const SPINS = 10_000;
/** The ticket of a kernel that nobody has, which sends the workers back to their event loops. */
export const CLOSED = 2 ** 31 - 1;

const CACHE_LINE = 64;
const CELLS = 8;

export type ControlBlock = ReturnType<typeof createControlBlock>;

/**
 * What the threads of one world tell each other, a number to a cell. The engine's thread posts a
 * job, and every thread takes slices of it until none is left. So a worker that is slow to start or
 * to wake holds nobody up.
 */
export function createControlBlock() {
  const buffer = new SharedArrayBuffer(CELLS * CACHE_LINE);
  let cells = 0;
  const cell = () => new Int32Array(buffer, cells++ * CACHE_LINE, 1);
  return {
    idsPerSlice: IDS_PER_SLICE,
    ticketsPerKernel: TICKETS_PER_KERNEL,
    spins: SPINS,
    /** The kernel's number times `ticketsPerKernel`, plus the slices left. Lower it to take one. */
    ticket: cell(),
    /** The arguments of the kernel's `run`, for the whole job. */
    members: new Uint32Array(buffer, cell().byteOffset, 1),
    start: cell(),
    end: cell(),
    slices: cell(),
    /** Slices of this job that workers have finished. */
    done: cell(),
    /** If a slice trapped in a worker, how many were left when it was taken. */
    trapped: cell(),
    /** Workers that have started. */
    ready: cell(),
  };
}
