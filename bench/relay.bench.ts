// The relay of `tickloom serve` under 100 matches of two, beside a bare `ws` relay and no relay at all.
import type { WebSocket } from "ws";
import { heading, median, report } from "./harness.ts";
import { type Crowd, connect, gather, greet, ROOMS, TICK_RATE } from "./relay/crowd.ts";
import { listenWith, serveInThisProcess, startServer } from "./relay/servers.ts";

const ROUNDS = 10;
const SECONDS = 2;

type Server = Awaited<ReturnType<typeof startServer>>;

/** The server's share of one core. */
async function loadOf(server: Server, crowd: Crowd): Promise<number> {
  const before = await server.read("time");
  await crowd.play(SECONDS);
  return ((await server.read("time")) - before) / (SECONDS * 1e6);
}

const percentile = (values: number[], share: number) =>
  Float64Array.from(values).sort()[Math.floor(values.length * share)];

async function compare(): Promise<void> {
  const [ours, bare] = [await startServer("ours"), await startServer("bare")];
  let accepted: WebSocket;
  const none = await listenWith((socket) => (accepted = socket));
  const member = async (code: string) => greet(await connect(ours.url + code));
  const crowds = {
    ours: await gather(async (code) => [await member(code), await member(code)]),
    bare: await gather(async (code) => [
      await connect(bare.url + code),
      await connect(bare.url + code),
    ]),
    none: await gather(async () => [await connect(none.url), accepted]),
  };
  for (const crowd of Object.values(crowds)) {
    await crowd.play(2 * SECONDS);
    crowd.delays = [];
  }

  const memoryBefore = await ours.read("memory");
  const loads = [];
  for (let round = 0; round < ROUNDS; round++) {
    loads.push([await loadOf(ours, crowds.ours), await loadOf(bare, crowds.bare)]);
    await crowds.none.play(SECONDS / 4);
  }
  const growth = (await ours.read("memory")) - memoryBefore;
  for (const crowd of Object.values(crowds)) crowd.leave();
  for (const server of [ours, bare]) server.stop();
  none.server.close();
  if (crowds.bare.received !== crowds.ours.sent) {
    throw new Error(`The bare relay passed ${crowds.bare.received} of ${crowds.ours.sent} inputs.`);
  }

  heading(`${ROOMS} rooms of two, at ${TICK_RATE} inputs a second`);
  report("inputs lost", crowds.ours.sent - crowds.ours.received, "inputs", { atMost: 0 });
  report(`growth of memory in ${ROUNDS * SECONDS} s of play`, growth / 1000, "kB", { atMost: 500 });
  report("our share of one core", 100 * median(loads.map(([load]) => load)), "%");
  report("a bare ws relay's share", 100 * median(loads.map(([, load]) => load)), "%");
  const ratio = median(loads.map(([our, their]) => our / their));
  report("processor time, ours over the bare relay's", ratio, "×", { atMost: 1.3 });

  heading("delay beyond a plain socket's, on loopback");
  for (const [name, share] of Object.entries({ median: 0.5, "99th percentile": 0.99 })) {
    const added = ({ delays }: Crowd) =>
      percentile(delays, share) - percentile(crowds.none.delays, share);
    report(`ours, ${name}`, added(crowds.ours), "ms");
    report(`the bare relay, ${name}`, added(crowds.bare), "ms");
  }
}

const role = process.argv[2];
await (role === "ours" || role === "bare" ? serveInThisProcess(role) : compare());
