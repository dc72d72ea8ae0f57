import { Worker } from "node:worker_threads";

const MILLISECONDS_A_LOOK = 250;

/** An orphan gets a new parent, except on Windows, where its parent's number goes out of use. */
const WATCH = `
  const { workerData: parent } = require("node:worker_threads");
  const end = () => process.kill(process.pid, "SIGKILL");
  setInterval(() => {
    if (process.ppid !== parent) end();
    try {
      process.kill(parent, 0);
    } catch (error) {
      if (error.code === "ESRCH") end();
    }
  }, ${MILLISECONDS_A_LOOK});
`;

/** From a thread of its own, since a game that is stuck in a loop never sees its input end. */
export function endWithParent(): void {
  new Worker(WATCH, { eval: true, workerData: process.ppid }).unref();
}
