// A sweep across machines. The runner, `tickloom run --queue`, keeps a few jobs ahead on a BullMQ queue
// of the sweep's own, and calls for workers once a second. A worker with the same game joins that
// queue. Only the runner knows how far the sweep is, so the server may lose everything at any time.
export { runOnQueue } from "./run-on-queue.ts";
export { workForQueue } from "./work.ts";
