import { Interrupted, nextSignal } from "../../interruption.ts";
import { tell } from "../../output.ts";
import { runsOf, type Sweep } from "../job.ts";
import { withProgressBar } from "../progress-bar.ts";
import type { Address } from "./address.ts";
import { Dispatcher } from "./dispatcher.ts";
import { planOf } from "./plan.ts";
import type { Plan } from "./protocol.ts";
import { type QueueOptions, ResumableCollector } from "./resumable.ts";
import { Roster } from "./roster.ts";
import { Server } from "./server.ts";

/** Ms after a signal, at which the runner stops waiting for the reader of its output. */
const LAST_MOMENT = 8000;

/** Runs a sweep on the workers of a queue. Throws at the end if any run failed. */
export async function runOnQueue(
  sweep: Sweep,
  address: Address,
  options: QueueOptions,
): Promise<void> {
  const server = await Server.connect(address);
  try {
    const plan = await planOf(sweep.job);
    const collector = await ResumableCollector.open(sweep, plan, options);
    try {
      await dispatch(server, plan, sweep, collector);
      await collector.finish();
    } finally {
      await collector.close();
    }
  } finally {
    server.close();
  }
}

async function dispatch(
  server: Server,
  plan: Plan,
  sweep: Sweep,
  collector: ResumableCollector,
): Promise<void> {
  const { done, total } = collector;
  const roster = new Roster(server.address.shown);
  const dispatcher = new Dispatcher(server, plan, roster, runsOf(sweep, done), total - done);
  try {
    const signal = await withProgressBar(
      collector,
      () => untilSignal(dispatcher.results(), (results) => collector.take(results)),
      () => (server.isUp ? roster.describe() : "no server"),
    );
    if (!signal) return;
    const runs = `${collector.done.toLocaleString("en")} of ${total.toLocaleString("en")} runs`;
    const lines = collector.printsLines ? ", and add its lines to these with >>" : "";
    throw new Interrupted(
      signal,
      `Interrupted after ${runs}. To go on, give the same command${lines}.`,
    );
  } finally {
    await dispatcher.close();
  }
}

/** Takes items until `take` gives false. A signal ends the wait for an item, but never its taking. */
async function untilSignal<Item>(
  items: AsyncIterator<Item>,
  take: (item: Item) => Promise<boolean>,
): Promise<NodeJS.Signals | undefined> {
  let received: NodeJS.Signals | undefined;
  let stopWaiting = () => {};
  void nextSignal().then((signal) => {
    received = signal;
    stopWaiting();
    setTimeout(() => abandonOutput(signal), LAST_MOMENT).unref();
  });
  while (!received) {
    // Not a race with the signal's promise, which would keep every item.
    const next = await new Promise<IteratorResult<Item> | undefined>((settle, fail) => {
      stopWaiting = () => settle(undefined);
      items.next().then(settle, fail);
    });
    if (next && (next.done || !(await take(next.value)))) return undefined;
  }
  return received;
}

function abandonOutput(signal: NodeJS.Signals): never {
  const { message, status } = new Interrupted(
    signal,
    "Interrupted while nothing read the output. Going on may repeat its last lines.",
  );
  tell(message);
  process.exit(status);
}
