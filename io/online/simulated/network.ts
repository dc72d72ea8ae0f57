import { Random } from "tickloom";
import {
  type Channel,
  MAX_MESSAGE_BYTES,
  type Member,
  type Transport,
  type TransportListener,
} from "../transport.ts";
import { SimulatedClock } from "./clock.ts";
import { demandConditions, type LinkConditions, Wire } from "./wire.ts";

/** One member's end of the network. A reload gives the member another. */
interface End {
  readonly member: Member;
  readonly listeners: Set<TransportListener>;
  /** The members that it has heard of, and by id a wire to each that it is connected to. */
  readonly peers: Map<number, Member>;
  readonly wires: Map<number, Wire>;
  isOnline: boolean;
  silentUntil: number;
}

/** A room whose links are as bad as you like, in simulated time. One seed gives one course of events. */
export class SimulatedNetwork {
  /** Give it to each session, and `advance` it. */
  readonly clock = new SimulatedClock();
  /** Of every link. Change them at any time. */
  readonly conditions: LinkConditions;
  readonly #random: Random;
  readonly #ends = new Map<number, End>();
  /** Pairs of members that have parted for good. */
  readonly #parted = new Set<string>();
  #lastId = 0;

  constructor({ seed = 0, ...conditions }: LinkConditions & { readonly seed?: number } = {}) {
    demandConditions(conditions);
    this.conditions = conditions;
    this.#random = new Random(seed);
  }

  /** A new member, who plays `player`, or with 0 watches. */
  join({
    player = 0,
    name = "",
  }: {
    readonly player?: number;
    readonly name?: string;
  } = {}): Transport {
    return this.#attach({ id: ++this.#lastId, player, name });
  }

  /** Ends a member's transport without a word, as a reload does, and gives it a new one. */
  reload(id: number): Transport {
    const end = this.#end(id);
    end.listeners.clear();
    this.disconnect(id);
    return this.#attach(end.member);
  }

  /** For `ms`, nothing gets to or from a member, and nobody is told. Reliable messages come after that. */
  silence(id: number, ms: number): void {
    this.#end(id).silentUntil = this.clock.now() + ms;
  }

  /** Takes a member's links down, which everyone hears of. */
  disconnect(id: number): void {
    const end = this.#end(id);
    end.isOnline = false;
    for (const other of this.#ends.values()) this.#unlink(end, other);
  }

  reconnect(id: number): void {
    const end = this.#end(id);
    end.isOnline = true;
    for (const other of this.#ends.values()) {
      if (other === end || this.#parted.has(pairOf(end, other))) continue;
      end.peers.set(other.member.id, other.member);
      other.peers.set(id, end.member);
      this.clock.after(0, () => this.#link(end, other));
    }
  }

  #end(id: number): End {
    const end = this.#ends.get(id);
    if (!end) throw new Error(`There is no member ${id}.`);
    return end;
  }

  #attach(member: Member): Transport {
    const end: End = {
      member,
      listeners: new Set(),
      peers: new Map(),
      wires: new Map(),
      isOnline: true,
      silentUntil: 0,
    };
    this.#ends.set(member.id, end);
    this.reconnect(member.id);
    const isCurrent = () => this.#ends.get(member.id) === end;
    return {
      self: member,
      get peers() {
        return [...end.peers.values()].sort((a, b) => a.id - b.id);
      },
      get isOnline() {
        return end.isOnline;
      },
      isConnected: (id) => end.wires.has(id),
      send: (to, bytes, channel) => this.#send(end, to, bytes, channel),
      listen(listener) {
        end.listeners.add(listener);
        return () => end.listeners.delete(listener);
      },
      drop: (id) => isCurrent() && this.#part(end, this.#ends.get(id)),
      close: () => {
        if (!isCurrent()) return;
        end.listeners.clear();
        for (const other of this.#ends.values()) if (other !== end) this.#part(end, other);
        this.#ends.delete(member.id);
      },
    };
  }

  #send(from: End, id: number, bytes: Uint8Array, channel: Channel): void {
    if (bytes.length > MAX_MESSAGE_BYTES[channel]) {
      throw new Error(`A message of ${bytes.length} bytes is too long for the ${channel} channel.`);
    }
    const [to, copy] = [this.#ends.get(id), bytes.slice()];
    if (!to) return;
    const deliver = () => tell(to, (it) => it.onMessage?.(from.member, copy.slice(), channel));
    const blockedUntil = Math.max(from.silentUntil, to.silentUntil);
    from.wires.get(id)?.carry(channel, this.conditions, deliver, blockedUntil);
  }

  #link(one: End, other: End): void {
    const isUp = (end: End) => end.isOnline && this.#ends.get(end.member.id) === end;
    if (!isUp(one) || !isUp(other) || one.wires.has(other.member.id)) return;
    if (this.#parted.has(pairOf(one, other))) return;
    one.wires.set(other.member.id, new Wire(this.clock, this.#random));
    other.wires.set(one.member.id, new Wire(this.clock, this.#random));
    tell(one, (it) => it.onConnect?.(other.member));
    tell(other, (it) => it.onConnect?.(one.member));
  }

  #unlink(one: End, other: End): void {
    for (const [end, { member }] of bothWays(one, other)) {
      end.wires.get(member.id)?.cut();
      if (!end.wires.delete(member.id)) continue;
      this.clock.after(0, () => tell(end, (it) => it.onDisconnect?.(member)));
    }
  }

  /** What `one` has sent on the reliable channel arrives first, as it does over a socket that is closed. */
  #part(one: End, other: End | undefined): void {
    if (!other || this.#parted.has(pairOf(one, other))) return;
    this.#parted.add(pairOf(one, other));
    const wire = one.wires.get(other.member.id);
    const leave = (end: End, { member }: End) => {
      const wasConnected = end.wires.delete(member.id);
      end.peers.delete(member.id);
      this.clock.after(0, () => {
        if (wasConnected) tell(end, (it) => it.onDisconnect?.(member));
        tell(end, (it) => it.onLeave?.(member));
      });
    };
    const toOne = other.wires.get(one.member.id);
    toOne?.cut();
    leave(one, other);
    const finish = () => {
      wire?.cut();
      leave(other, one);
    };
    if (wire) wire.carry("reliable", this.conditions, finish);
    else finish();
  }
}

function tell({ listeners }: End, call: (listener: TransportListener) => void): void {
  for (const listener of [...listeners]) call(listener);
}

function pairOf(one: End, other: End): string {
  return [one.member.id, other.member.id].sort().join();
}

function bothWays(one: End, other: End): [End, End][] {
  return [
    [one, other],
    [other, one],
  ];
}
