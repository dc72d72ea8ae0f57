import * as z from "zod/mini";
import { MAX_MESSAGE_BYTES } from "../online/transport.ts";
import { PART_BYTES, readMessage } from "./protocol.ts";

/** Ms of silence after which a link that still calls itself open is no longer relied on alone. */
const DOUBT_AFTER = 500;
/** Each candidate makes this browser try an address of the peer's choosing. */
const MOST_SIGNALS = 64;
const MOST_MESSAGES_PER_SECOND = 2000;
/** Bytes waiting to go out, beyond which the relay is the faster way. */
const CONGESTED = 16 * 1024;

const Signal = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["offer", "answer"]), sdp: z.string() }),
  z.object({
    type: z.literal("candidate"),
    candidate: z.string(),
    sdpMid: z.nullable(z.string()),
  }),
]);
type Signal = z.output<typeof Signal>;

export interface DirectEnds {
  /** Sends to the peer through the relay. */
  signal(payload: Uint8Array): void;
  deliver(message: Uint8Array): void;
}

/**
 * A WebRTC data channel to one peer, unordered and with no retransmission, so that a lost input
 * holds up no later one. Whatever goes wrong closes it, and leaves the relay to carry on.
 */
export class DirectLink {
  readonly #connection: RTCPeerConnection;
  readonly #channel: RTCDataChannel;
  /** Steps of the negotiation, which must run one at a time. */
  #steps: Promise<unknown> = Promise.resolve();
  #signals = 0;
  #lastHeard = -Infinity;
  #second = { start: 0, messages: 0 };

  constructor(
    iceServers: RTCIceServer[],
    private readonly isCaller: boolean,
    private readonly ends: DirectEnds,
  ) {
    this.#connection = new RTCPeerConnection({ iceServers });
    this.#channel = this.#connection.createDataChannel("inputs", {
      negotiated: true,
      id: 0,
      ordered: false,
      maxRetransmits: 0,
    });
    this.#channel.binaryType = "arraybuffer";
    this.#channel.onmessage = ({ data }) => this.#receive(data);
    this.#connection.ondatachannel = () => this.close();
    this.#connection.onicecandidate = ({ candidate: found }) => {
      if (!found?.candidate) return;
      const { candidate, sdpMid } = found;
      this.#then(() => this.#signal({ type: "candidate", candidate, sdpMid }));
    };
    if (isCaller) this.#then(() => this.#describe("offer"));
  }

  get isOpen(): boolean {
    return this.#channel.readyState === "open" && this.#connection.connectionState === "connected";
  }

  /** False if the message should go through the relay, instead or as well. */
  send(message: Uint8Array): boolean {
    if (!this.isOpen || this.#channel.bufferedAmount > CONGESTED) return false;
    try {
      this.#channel.send(message as Uint8Array<ArrayBuffer>);
    } catch {
      // The channel can close before `readyState` says so.
      return false;
    }
    return performance.now() - this.#lastHeard < DOUBT_AFTER;
  }

  receiveSignal(payload: Uint8Array): void {
    if (++this.#signals > MOST_SIGNALS) return;
    const signal = readMessage(Signal, new TextDecoder().decode(payload));
    const connection = this.#connection;
    this.#then(async () => {
      if (signal?.type === "candidate") {
        const { candidate, sdpMid } = signal;
        // One address that this browser cannot use spoils no other.
        await connection.addIceCandidate({ candidate, sdpMid }).catch(() => {});
      } else if (signal?.type === (this.isCaller ? "answer" : "offer")) {
        await connection.setRemoteDescription(signal);
        if (!this.isCaller) await this.#describe("answer");
      } else this.close();
    });
  }

  close(): void {
    this.#channel.onmessage = this.#connection.onicecandidate = null;
    this.#connection.close();
  }

  #then(step: () => unknown): void {
    this.#steps = this.#steps.then(step).catch(() => this.close());
  }

  async #describe(type: "offer" | "answer"): Promise<void> {
    await this.#connection.setLocalDescription();
    this.#signal({ type, sdp: this.#connection.localDescription?.sdp ?? "" });
  }

  #signal(signal: Signal): void {
    if (this.#connection.signalingState === "closed") return;
    const payload = new TextEncoder().encode(JSON.stringify(signal));
    if (payload.length <= PART_BYTES) this.ends.signal(payload);
  }

  #receive(data: unknown): void {
    const now = performance.now();
    if (now - this.#second.start > 1000) this.#second = { start: now, messages: 0 };
    this.#lastHeard = now;
    const fits = data instanceof ArrayBuffer && data.byteLength <= MAX_MESSAGE_BYTES.unreliable;
    if (!fits || ++this.#second.messages > MOST_MESSAGES_PER_SECOND) this.close();
    else this.ends.deliver(new Uint8Array(data));
  }
}
