import { Random } from "tickloom";
import { realClock, type SessionClock } from "../clock.ts";
import type { Channel, Member, Transport, TransportListener } from "../transport.ts";
import { demandConditions, type LinkConditions, Wire } from "./wire.ts";

/** A transport with lag added at this end. */
export interface LaggedTransport extends Transport {
  /** Change or replace it at any time. */
  conditions: LinkConditions;
}

/** Makes a real transport worse, both ways, to see how a game feels over a bad link. */
export function withLag(
  transport: Transport,
  conditions: LinkConditions = {},
  clock: SessionClock = realClock,
): LaggedTransport {
  demandConditions(conditions);
  const random = new Random(clock.now());
  const wires = new Map<number, { readonly out: Wire; readonly in: Wire }>();
  const listeners = new Set<TransportListener>();
  let stopListening: (() => void) | undefined;

  function carry(id: number, way: "out" | "in", channel: Channel, deliver: () => void): void {
    const both = wires.get(id) ?? { out: new Wire(clock, random), in: new Wire(clock, random) };
    wires.set(id, both);
    const isClear = !Object.values(lagged.conditions).some(Boolean) && both[way].isEmpty;
    if (isClear) deliver();
    else both[way].carry(channel, lagged.conditions, deliver);
  }

  function cut(id: number): void {
    wires.get(id)?.out.cut();
    wires.get(id)?.in.cut();
    wires.delete(id);
  }

  const passOn = (event: "onConnect" | "onDisconnect" | "onLeave") => (peer: Member) => {
    cut(peer.id);
    for (const listener of listeners) listener[event]?.(peer);
  };
  const relay: TransportListener = {
    onConnect: passOn("onConnect"),
    onDisconnect: passOn("onDisconnect"),
    onLeave: passOn("onLeave"),
    onMessage: (from, bytes, channel) =>
      carry(from.id, "in", channel, () => {
        for (const listener of listeners) listener.onMessage?.(from, bytes.slice(), channel);
      }),
    onClose(reason) {
      for (const listener of listeners) listener.onClose?.(reason);
    },
  };

  const lagged: LaggedTransport = {
    conditions,
    get self() {
      return transport.self;
    },
    get peers() {
      return transport.peers;
    },
    get isOnline() {
      return transport.isOnline;
    },
    isConnected: (id) => transport.isConnected(id),
    send(to, bytes, channel) {
      if (!transport.isConnected(to)) return;
      const copy = bytes.slice();
      carry(to, "out", channel, () => transport.send(to, copy, channel));
    },
    listen(listener) {
      listeners.add(listener);
      stopListening ??= transport.listen(relay);
      return () => listeners.delete(listener);
    },
    drop(id) {
      cut(id);
      transport.drop(id);
    },
    close() {
      for (const id of [...wires.keys()]) cut(id);
      stopListening?.();
      transport.close();
    },
  };
  return lagged;
}
