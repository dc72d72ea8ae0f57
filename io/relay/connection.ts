import type { WebSocket } from "ws";
import { FrameKind, HEARTBEAT, type ServerMessage } from "../rooms/protocol.ts";
import type { RelayLimits } from "./limits.ts";

/** Bytes that Node keeps for a waiting write, beside the message itself. */
const WRITE_OVERHEAD = 512;
const POLICY_VIOLATION = 1008;

/** Whoever is in charge of a connection: the door at first, and then a room. */
export interface Handler {
  onText(text: string): void;
  onFrame(frame: Buffer): void;
  /** `isForGood` is false if the link merely broke. */
  onEnd(isForGood: boolean): void;
}

/** One WebSocket, held to the limits of rate, silence and backlog. */
export class Connection {
  handler: Handler | undefined;
  /** In seconds. */
  age = 0;
  #silence = 0;
  /** Received in this second. */
  #messages = 0;
  #bytes = 0;
  #backlog = 0;

  constructor(
    private readonly socket: WebSocket,
    private readonly limits: RelayLimits,
    private readonly total: { backlog: number },
  ) {
    socket.on("message", (data: Buffer, isBinary) => {
      if (!this.#allows(data)) return;
      if (isBinary) this.handler?.onFrame(data);
      else this.handler?.onText(data.toString());
    });
    socket.on("ping", (data) => this.#allows(data));
    socket.on("pong", (data) => this.#allows(data));
    // A breach of WebSocket's own rules, or of the size limit. `ws` closes the socket.
    socket.on("error", () => this.#end(true));
    socket.on("close", () => this.#end(false));
  }

  tell(message: ServerMessage): void {
    this.#write(Buffer.from(JSON.stringify(message)), false);
  }

  forward(frame: Buffer): void {
    // Inputs are repeated, so a reader that has fallen behind is better off without the old ones.
    if (this.#backlog > this.limits.backlog / 2 && frame[0] === FrameKind.unreliable) return;
    this.#write(frame, true);
  }

  /** Ends the connection, and tells the other end why it need not try again. */
  refuse(reason: string): void {
    this.tell({ type: "refused", reason });
    this.socket.close(POLICY_VIOLATION);
    this.#end(true);
  }

  /** The member may come back. */
  cut(): void {
    this.socket.terminate();
  }

  passSecond(): void {
    this.age++;
    this.#messages = this.#bytes = 0;
    this.socket.resume();
    if (++this.#silence * 1000 > HEARTBEAT.patience) this.cut();
    else if ((this.age * 1000) % HEARTBEAT.every === 0) {
      // A page answers a ping even while it is hidden, but cannot see one.
      this.socket.ping();
      this.tell({ type: "beat" });
    }
  }

  #allows(data: Buffer): boolean {
    const { messagesPerSecond, bytesPerSecond } = this.limits;
    this.#silence = 0;
    this.#bytes += data.length;
    if (this.#bytes > bytesPerSecond) this.socket.pause();
    if (++this.#messages <= messagesPerSecond) return true;
    if (this.handler) this.refuse(`You sent more than ${messagesPerSecond} messages in a second.`);
    return false;
  }

  #write(bytes: Buffer, binary: boolean): void {
    const { socket, limits, total } = this;
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount === 0) {
      socket.send(bytes, { binary });
      return;
    }
    const cost = bytes.length + WRITE_OVERHEAD;
    if (this.#backlog + cost > limits.backlog || total.backlog + cost > limits.totalBacklog) {
      this.cut();
      return;
    }
    this.#backlog += cost;
    total.backlog += cost;
    // A copy, since a message is a view that would keep all that was read with it.
    socket.send(new Uint8Array(bytes), { binary }, () => {
      this.#backlog -= cost;
      total.backlog -= cost;
    });
  }

  #end(isForGood: boolean): void {
    const { handler } = this;
    this.handler = undefined;
    handler?.onEnd(isForGood);
  }
}
