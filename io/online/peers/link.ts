import type { InputStream } from "../match/inputs.ts";
import { type Channel, MAX_MESSAGE_BYTES } from "../transport.ts";
import type { Entry, InputCodec } from "../wire/input-codec.ts";
import type { Roster } from "../wire/messages.ts";
import { CLOCK_SPAN, type Packet, writePacket } from "../wire/packet.ts";

/** With the hashes, this comes to under 3 kB a second. Longer packets are sent less often. */
const BYTES_PER_MS = 2.6;
const BURST_BYTES = 150;
/** In bytes. A link that has overspent by more than this is congested. */
const CONGESTED_DEBT = 60;
/** The least time between two packets, in ms, by what the second has to say. */
const GAPS = { input: 0, answer: 25, repeat: 50, overBudget: 200, longest: 1000 };
/** Room for the entries of a packet, on each channel. */
const ROOM = { unreliable: MAX_MESSAGE_BYTES.unreliable - 64, reliable: 256 * 1024 };
/** In ms. A peer that has not answered for so long is only probed. */
const SILENCE = 1000;
/** How many packets in a row carry an input, at least. It is lost only if they all are. */
const REPEATS = 5;
/** In ms: what an acknowledgement may take beyond the round trip, before all is sent again. */
const PATIENCE = 100;
const LONGEST_HISTORY = 256;
/** The weight of each round trip in the average. */
const PING_WEIGHT = 0.1;

/** Where this machine stands, as a packet tells it. */
export interface Standing {
  readonly roster: Roster;
  readonly step: number;
  readonly known: number;
  /** This machine's input, if it has a seat. */
  readonly own: InputStream | undefined;
  /** Set while the match is held up, to find out who is still there. */
  readonly isProbing: boolean;
}

/** The packets to and from one peer. Each repeats input that the peer has not acknowledged. */
export class Link {
  /** The average round trip, in ms. */
  ping: number | undefined;
  /** What the peer has said under the present roster: see `Packet`. `known` is -1 until it has. */
  known = -1;
  step = 0;
  end = 0;
  #received: number | undefined;
  #heardKnown = -1;
  #latest: { readonly time: number; readonly at: number } | undefined;
  #owesAnswer = false;
  #sent = { at: -Infinity, end: -1, known: -1 };
  /** When each recent packet went, and how far its input reached. */
  readonly #history: { readonly at: number; readonly last: number }[] = [];
  #unansweredSince: number | undefined;
  #credit = BURST_BYTES;
  /** Input up to `last` is on the reliable channel, and is not repeated before `until`. */
  #entrusted = { last: 0, until: 0 };

  constructor(
    private readonly codec: InputCodec,
    private readonly send: (bytes: Uint8Array, channel: Channel) => void,
  ) {}

  /** What was known under one roster says nothing under the next. */
  reseat(): void {
    this.known = -1;
    this.#heardKnown = -1;
    this.#entrusted.until = 0;
    this.#sent = { ...this.#sent, end: -1, known: -1 };
  }

  /** An estimate of the step that the peer's world is at. */
  stepAt(now: number, tickRate: number): number {
    const age = Math.min(now - (this.#latest?.at ?? now), GAPS.overBudget) + (this.ping ?? 0) / 2;
    return this.step + (age * tickRate) / 1000;
  }

  /** Whether the last packet cost so much that the next has to wait for several ticks. */
  get isCongested(): boolean {
    return this.#credit < -CONGESTED_DEBT;
  }

  hear(packet: Packet, now: number): void {
    const isLatest = this.known < 0 || packet.step >= this.step;
    this.known = Math.max(this.known, packet.known);
    this.end = packet.end;
    this.#received = packet.received;
    this.#heardKnown = packet.heardKnown;
    this.#owesAnswer ||= packet.wantsAnswer;
    this.#unansweredSince = undefined;
    if (isLatest || now - (this.#latest?.at ?? 0) > GAPS.overBudget) {
      this.step = packet.step;
      this.#latest = { time: packet.time, at: now };
    }
    if (packet.echo === undefined) return;
    const trip = (wrapped(now) - packet.echo + CLOCK_SPAN) % CLOCK_SPAN;
    // One that rounding has made negative comes out as very long.
    if (trip < CLOCK_SPAN / 4) this.ping = trip + ((this.ping ?? trip) - trip) * (1 - PING_WEIGHT);
  }

  /** Sends a packet, if there is anything to say and it is time. `theirs` is the peer's input, if it has a seat. */
  speak(standing: Standing, theirs: InputStream | undefined, now: number): void {
    const { roster, step, known, own, isProbing } = standing;
    const end = own?.end ?? step;
    const received = this.#received ?? (theirs ? 0 : end);
    const acknowledged = own ? Math.min(end, Math.max(received, own.since, own.start)) : end;
    const wantsAnswer =
      acknowledged < end ||
      this.#heardKnown < known ||
      (theirs !== undefined && (isProbing || this.end > theirs.end));
    const hasInput = own !== undefined && end > this.#sent.end;
    const hasAnswer = this.#owesAnswer || known > this.#sent.known;
    if (!hasInput && !hasAnswer && !wantsAnswer) return;

    const gap = now - this.#sent.at;
    const silence = now - (this.#unansweredSince ?? now);
    const credit = Math.min(BURST_BYTES, this.#credit + gap * BYTES_PER_MS);
    if (gap < GAPS[hasInput ? "input" : hasAnswer ? "answer" : "repeat"]) return;
    if (credit < 0 && gap < GAPS.overBudget) return;
    if (silence > SILENCE && gap < Math.min(silence / 8, GAPS.longest)) return;

    const after = own ? this.#repeatAfter(own, acknowledged, now) : end;
    const backlog = own?.entries(after) ?? [];
    const isLong = this.#fitting(backlog, "unreliable") < backlog.length;
    const channel = isLong && silence <= SILENCE ? "reliable" : "unreliable";
    const count = this.#fitting(backlog, channel);
    const last = count < backlog.length ? backlog[count][0] - 1 : end;
    const latest = this.#latest;
    const packet: Packet = {
      epoch: roster.epoch,
      host: roster.host,
      wantsAnswer,
      time: wrapped(now),
      echo: latest && wrapped(latest.time + now - latest.at),
      step,
      end,
      known,
      received: theirs?.end ?? step,
      heardKnown: this.known,
      after,
      last,
      entries: backlog.slice(0, count),
    };
    const bytes = writePacket(packet, this.codec);
    if (channel === "reliable")
      this.#entrusted = { last, until: now + SILENCE + 2 * (this.ping ?? 0) };
    else this.#credit = Math.max(-MAX_MESSAGE_BYTES.unreliable, credit - bytes.length);
    this.#sent = { at: now, end, known };
    if (own && this.#history.push({ at: now, last }) > LONGEST_HISTORY) this.#history.splice(1, 1);
    this.#owesAnswer = false;
    if (wantsAnswer) this.#unansweredSince ??= now;
    this.send(bytes, channel);
  }

  /** All that is not acknowledged, unless that is a lot and on its way: then only the last few packets' input. */
  #repeatAfter(own: InputStream, acknowledged: number, now: number): number {
    if (now < this.#entrusted.until) return Math.max(acknowledged, this.#entrusted.last);
    const history = this.#history;
    while (history.length > REPEATS && history[0].last <= acknowledged) history.shift();
    const oldest = history.find(({ last }) => last > acknowledged);
    const isLost = oldest && now - oldest.at > 1.25 * (this.ping ?? 0) + PATIENCE;
    if (isLost || own.entries(acknowledged).length <= REPEATS) return acknowledged;
    return Math.max(acknowledged, history.at(-REPEATS)?.last ?? 0);
  }

  #fitting(entries: readonly Entry[], channel: Channel): number {
    let size = 0;
    const over = entries.findIndex(([, input]) => {
      size += this.codec.encode(input).length + 2;
      return size > ROOM[channel];
    });
    return over < 0 ? entries.length : over;
  }
}

function wrapped(time: number): number {
  return Math.round(time) % CLOCK_SPAN;
}
