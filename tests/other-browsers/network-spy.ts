// Built into the page of an online game. It watches the browser's own sockets and data channels.
import { hashWorld } from "tickloom";
import { Position } from "tickloom/components/motion";
import { FrameKind } from "../../io/rooms/protocol.ts";

const errors: string[] = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));

/** Inputs that have arrived by each route. */
let counts = { relay: 0, direct: 0 };
let latest: { connection: RTCPeerConnection; channel: RTCDataChannel };

window.WebSocket = class extends WebSocket {
  constructor(url: URL) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string" && new Uint8Array(data)[0] === FrameKind.unreliable)
        counts.relay++;
    });
  }
};

window.RTCPeerConnection = class extends RTCPeerConnection {
  override createDataChannel(label: string, options: RTCDataChannelInit) {
    latest = { connection: this, channel: super.createDataChannel(label, options) };
    latest.channel.addEventListener("message", () => counts.direct++);
    return latest.channel;
  }
};

window.spy = {
  counts: () => counts,
  resetCounts() {
    counts = { relay: 0, direct: 0 };
  },
  isDirect() {
    const { room } = window.game.lobby;
    return room.isDirect(room.peers[0].id);
  },
  channel() {
    const { ordered, maxRetransmits } = latest.channel;
    return { ordered, maxRetransmits, iceServers: latest.connection.getConfiguration().iceServers };
  },
  breakDirectLink: () => latest.connection.close(),

  /** Of the button that shows this text, if one does. */
  middleOf(text: string) {
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find((it) => it.textContent === text && it.checkVisibility());
    const box = button?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  },
  result() {
    const { world, tick, outcome, onlinePlayer: player } = window.game.engine;
    const places = ["1", "2"].map((name) => world.read(world.named(name), Position).x);
    return { player, tick, outcome, places, errors, hash: hashWorld(world) };
  },
};
