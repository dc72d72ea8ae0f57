// A worker that runs slices of kernels, in Node or in a page. control-block.ts says what it reads.
// It is plain JavaScript with no imports, so that it starts as it is, with or without a bundler.

const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
/** Each kernel's `run`, in the order of their numbers. */
const kernels = [];

port.onmessage = ({ data: { control, module, imports } }) => {
  kernels.push(new WebAssembly.Instance(module, imports).exports.run);
  if (kernels.length === 1) Atomics.add(control.ready, 0, 1);
  serve(control);
};

/** Returns when a kernel comes up that this thread has yet to be sent. */
function serve(control) {
  const { ticket, ticketsPerKernel } = control;
  for (;;) {
    const seen = Atomics.load(ticket, 0);
    const run = kernels[Math.floor(seen / ticketsPerKernel)];
    const left = seen % ticketsPerKernel;
    if (!run) return;
    if (left === 0) awaitChange(control, seen);
    else if (Atomics.compareExchange(ticket, 0, seen, seen - 1) === seen)
      runSlice(control, run, left);
  }
}

/** A tick's kernels follow each other closely, and spinning for a moment beats being woken. */
function awaitChange({ ticket, spins }, seen) {
  for (let spin = 0; spin < spins; spin++) if (Atomics.load(ticket, 0) !== seen) return;
  Atomics.wait(ticket, 0, seen);
}

function runSlice(control, run, left) {
  const start = control.start[0] + (control.slices[0] - left) * control.idsPerSlice;
  try {
    run(control.members[0], start, Math.min(start + control.idsPerSlice, control.end[0]));
  } catch {
    Atomics.store(control.trapped, 0, left);
  }
  Atomics.add(control.done, 0, 1);
  Atomics.notify(control.done, 0);
}
