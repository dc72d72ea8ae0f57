// A worker that runs slices of kernels, in Node or in a page. board.ts explains what it reads.
// It is plain JavaScript with no imports, so that it starts as it is, with or without a bundler.

const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
/** Each kernel's `run`, in the order of their numbers. */
const kernels = [];

port.onmessage = ({ data: { board, module, imports } }) => {
  kernels.push(new WebAssembly.Instance(module, imports).exports.run);
  if (kernels.length === 1) Atomics.add(board.ready, 0, 1);
  serve(board);
};

/** Returns when a kernel comes up that this thread has yet to be sent. */
function serve(board) {
  const { ticket, ticketsPerKernel } = board;
  for (;;) {
    const seen = Atomics.load(ticket, 0);
    const run = kernels[Math.floor(seen / ticketsPerKernel)];
    const left = seen % ticketsPerKernel;
    if (!run) return;
    if (left === 0) awaitChange(board, seen);
    else if (Atomics.compareExchange(ticket, 0, seen, seen - 1) === seen)
      runSlice(board, run, left);
  }
}

/** A tick's kernels follow each other closely, and looking for a moment beats being woken. */
function awaitChange({ ticket, looks }, seen) {
  for (let look = 0; look < looks; look++) if (Atomics.load(ticket, 0) !== seen) return;
  Atomics.wait(ticket, 0, seen);
}

function runSlice(board, run, left) {
  const start = board.start[0] + (board.slices[0] - left) * board.idsPerSlice;
  try {
    run(board.members[0], start, Math.min(start + board.idsPerSlice, board.end[0]));
  } catch {
    Atomics.store(board.trapped, 0, left);
  }
  Atomics.add(board.done, 0, 1);
  Atomics.notify(board.done, 0);
}
