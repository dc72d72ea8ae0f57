import {
  FrameKind,
  HEARTBEAT,
  type Hello,
  isFrame,
  type MemberMessage,
  readMessage,
  ServerMessage,
} from "./protocol.ts";

/** Ms before each try to reconnect. The last is repeated. */
const RETRY_DELAYS = [0, 250, 500, 1000, 2000];
/** Ms without a server after which no seat can be left to come back to. */
const GIVE_UP_AFTER = 10 * 60_000;
/** Bytes waiting to go out, beyond which a further input would be stale when it arrived. */
const CONGESTED = 256 * 1024;

export interface ServerLinkListener {
  onMessage(message: ServerMessage): void;
  onFrame(frame: Uint8Array): void;
  /** The link is being tried again. A welcome ends that. */
  onDown(): void;
  onEnd(reason: string): void;
}

/** A WebSocket to a room. Once it has been welcomed, it comes back by itself when it breaks. */
export class ServerLink {
  #socket: WebSocket | undefined;
  #isWelcome = false;
  /** When it was last in the room, or undefined if it never was. */
  #lastIn: number | undefined;
  #tries = 0;
  #held: (string | ArrayBuffer)[] | undefined;
  #lastHeard = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #watchdog: ReturnType<typeof setInterval>;

  constructor(
    private readonly url: URL,
    private readonly hello: Hello,
    private readonly Socket: typeof WebSocket,
    private readonly listener: ServerLinkListener,
  ) {
    this.#connect();
    this.#watchdog = setInterval(() => {
      if (this.#socket && performance.now() - this.#lastHeard > HEARTBEAT.patience) this.#lose();
    }, HEARTBEAT.every);
  }

  get isUp(): boolean {
    return this.#isWelcome;
  }

  tell(message: MemberMessage): void {
    this.#writable?.send(JSON.stringify(message));
  }

  send(frame: Uint8Array<ArrayBuffer>): void {
    const socket = this.#writable;
    if (!socket) return;
    if (frame[0] !== FrameKind.unreliable || socket.bufferedAmount < CONGESTED) socket.send(frame);
  }

  close(): void {
    clearInterval(this.#watchdog);
    clearTimeout(this.#retry);
    this.#hangUp();
  }

  /** A socket starts to close some time before it says so. */
  get #writable(): WebSocket | undefined {
    const socket = this.#socket;
    return this.#isWelcome && socket?.readyState === this.Socket.OPEN ? socket : undefined;
  }

  #connect(): void {
    const socket = new this.Socket(this.url);
    const intent = this.#lastIn === undefined ? this.hello.intent : "return";
    this.#socket = socket;
    this.#lastHeard = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify({ ...this.hello, intent }));
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lose();
    // A close follows, and an error says nothing more.
    socket.onerror = () => {};
  }

  #receive(data: string | ArrayBuffer): void {
    if (this.#held) {
      this.#held.push(data);
      return;
    }
    this.#lastHeard = performance.now();
    const frame = typeof data === "string" ? undefined : new Uint8Array(data);
    const message = typeof data === "string" ? readMessage(ServerMessage, data) : undefined;
    if (message?.type === "welcome") {
      this.#isWelcome = true;
      this.#tries = 0;
      this.#holdBriefly();
    }
    if (message?.type === "refused") this.#end(message.reason);
    else if (message) this.listener.onMessage(message);
    else if (frame && isFrame(frame)) this.listener.onFrame(frame);
    else this.#end("The server sent a message that this page cannot read.");
  }

  /** Lets whoever awaits the welcome start to listen. In Node, the next message can come in the same task. */
  #holdBriefly(): void {
    const held: (string | ArrayBuffer)[] = [];
    const socket = this.#socket;
    this.#held = held;
    setTimeout(() => {
      if (this.#held === held) this.#held = undefined;
      for (const data of held) if (this.#socket === socket) this.#receive(data);
    });
  }

  #lose(): void {
    const wasWelcome = this.#isWelcome;
    if (wasWelcome) this.#lastIn = performance.now();
    this.#hangUp();
    if (this.#lastIn === undefined) {
      const server = new URL(".", this.url);
      this.#end(`The server of rooms at ${server} does not answer, or turns this page away.`);
    } else if (performance.now() - this.#lastIn > GIVE_UP_AFTER) {
      this.#end("The connection to the server is lost.");
    } else {
      const delay = RETRY_DELAYS[Math.min(this.#tries++, RETRY_DELAYS.length - 1)];
      this.#retry = setTimeout(() => this.#connect(), delay);
      if (wasWelcome) this.listener.onDown();
    }
  }

  #end(reason: string): void {
    this.close();
    this.listener.onEnd(reason);
  }

  #hangUp(): void {
    const socket = this.#socket;
    this.#socket = this.#held = undefined;
    this.#isWelcome = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}
