// The players: pairs of sockets that send each other a numbered, timed input on every tick.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import {
  FrameKind,
  HEADER_BYTES,
  type Hello,
  PROTOCOL_VERSION,
  randomCode,
  writeFrame,
} from "../../io/rooms/protocol.ts";

export const ROOMS = 100;
export const TICK_RATE = 60;
/** 3 kB a second, which is the most that a session may send. */
const INPUT_BYTES = 50;
/** Ms to wait for the last inputs of a round. */
const PATIENCE = 2000;

export type Pair = readonly [WebSocket, WebSocket];

export async function connect(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url);
  await once(socket, "open");
  return socket;
}

export async function greet(socket: WebSocket): Promise<WebSocket> {
  const hello: Hello = {
    ...{ type: "hello", version: PROTOCOL_VERSION, intent: "open", key: randomCode() },
    ...{ game: "bench", players: 2, name: "", spectate: false },
  };
  socket.send(JSON.stringify(hello));
  await once(socket, "message");
  return socket;
}

export async function gather(openRoom: (code: string) => Promise<Pair>): Promise<Crowd> {
  const pairs = [];
  for (let room = 0; room < ROOMS; room++) pairs.push(await openRoom(randomCode()));
  return new Crowd(pairs.flat());
}

export class Crowd {
  sent = 0;
  /** Whole, once, and in order. */
  received = 0;
  /** In ms, for each input. */
  delays: number[] = [];

  constructor(private readonly sockets: readonly WebSocket[]) {
    for (const [index, socket] of sockets.entries()) {
      let expected = index ^ 1;
      socket.on("message", (frame: Buffer, isBinary) => {
        if (!isBinary || frame.length !== HEADER_BYTES + INPUT_BYTES) return;
        const number = frame.readDoubleBE(HEADER_BYTES);
        if (number === expected) this.received++;
        expected = number + sockets.length;
        this.delays.push(performance.now() - frame.readDoubleBE(HEADER_BYTES + 8));
      });
    }
  }

  /** The players' ticks are spread evenly over each sixtieth of a second, as real ones are. */
  async play(seconds: number): Promise<void> {
    const { sockets, sent: first } = this;
    const perSecond = sockets.length * TICK_RATE;
    const input = Buffer.alloc(INPUT_BYTES);
    const start = performance.now();
    for (let elapsed = 0; elapsed < seconds; await sleep(1)) {
      elapsed = Math.min(seconds, (performance.now() - start) / 1000);
      for (; this.sent < first + elapsed * perSecond; this.sent++) {
        const index = this.sent % sockets.length;
        input.writeDoubleBE(this.sent, 0);
        input.writeDoubleBE(performance.now(), 8);
        // The first of a pair is on line 1.
        sockets[index].send(writeFrame(FrameKind.unreliable, 2 - (index % 2), input));
      }
    }
    for (let waited = 0; this.received < this.sent && waited < PATIENCE; waited++) await sleep(1);
  }

  leave(): void {
    for (const socket of this.sockets) socket.terminate();
  }
}
