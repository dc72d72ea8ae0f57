import type { Channel } from "../online/transport.ts";
import { DirectLink } from "./direct-link.ts";
import { FrameKind, HEADER_BYTES, writeFrame } from "./protocol.ts";
import { ReliableStream } from "./reliable-stream.ts";
import type { ServerLink } from "./server-link.ts";

export interface PeerEnds {
  deliver(message: Uint8Array, channel: Channel): void;
  fail(): void;
}

/** Both channels to one peer, for as long as neither end reconnects. Only the unreliable one goes direct. */
export class PeerLink {
  readonly #reliable: ReliableStream;
  #direct: DirectLink | undefined;

  constructor(
    private readonly server: ServerLink,
    readonly line: number,
    private readonly ends: PeerEnds,
  ) {
    this.#reliable = new ReliableStream({
      send: (kind, payload) => this.#relay(kind, payload),
      deliver: (message) => ends.deliver(message, "reliable"),
      fail: ends.fail,
    });
  }

  get isDirect(): boolean {
    return this.#direct?.isOpen ?? false;
  }

  tryDirect(iceServers: RTCIceServer[], isCaller: boolean): void {
    try {
      this.#direct = new DirectLink(iceServers, isCaller, {
        signal: (payload) => this.#relay(FrameKind.signal, payload),
        deliver: (message) => this.ends.deliver(message, "unreliable"),
      });
    } catch {
      // There is no WebRTC here, or it is turned off.
    }
  }

  send(message: Uint8Array, channel: Channel): void {
    if (channel === "reliable") this.#reliable.send(message);
    else if (!this.#direct?.send(message)) this.#relay(FrameKind.unreliable, message);
  }

  receive(frame: Uint8Array): void {
    const [kind] = frame;
    const payload = frame.subarray(HEADER_BYTES);
    if (kind === FrameKind.unreliable) this.ends.deliver(payload.slice(), "unreliable");
    else if (kind === FrameKind.signal) this.#direct?.receiveSignal(payload);
    else if (kind === FrameKind.receipt) this.#reliable.receiveReceipt();
    else this.#reliable.receivePart(payload, kind === FrameKind.lastPart);
  }

  close(): void {
    this.#direct?.close();
  }

  #relay(kind: number, payload: Uint8Array): void {
    this.server.send(writeFrame(kind, this.line, payload));
  }
}
