import type { Match } from "../match/match.ts";
import type { MessageOf, Roster } from "../wire/messages.ts";
import type { LocalMember } from "./local-member.ts";
import type { Peer } from "./mesh.ts";
import { drawLot, handOver, handovers, type Seat } from "./roster.ts";

/** In ms: a peer gets at most one snapshot in this time. */
const SNAPSHOT_GAP = 1000;

/** What a host does: it starts the match, gives and takes seats, and sends snapshots. */
export class Hosting {
  constructor(private readonly local: LocalMember) {}

  /** Whether it is for this machine to start a match. */
  get canStart(): boolean {
    const { roster, isAdrift, company, self } = this.local;
    if (roster || isAdrift || !company.isSeat(self.player)) return false;
    return company.contenders().every((peer) => peer.id > self.id && !peer.status?.roster);
  }

  start(): void {
    const { hooks, company, mesh, self, life } = this.local;
    const { engine, settings } = hooks;
    const seats = Array.from({ length: settings.seats }, (): Seat => null);
    seats[self.player - 1] = { member: self.id, life };
    for (const peer of company.contenders()) seats[peer.member.player - 1] = seatOf(peer);
    const seed = settings.seed ?? engine.simulation.options.seed;
    const start: MessageOf<"start"> = {
      type: "start",
      roster: { match: drawLot(), epoch: 1, host: self.id, seats },
      seed: seed === undefined ? undefined : seed >>> 0,
      storage: settings.storage,
    };
    mesh.send(company.greeted(), start);
    this.local.begin(start);
  }

  /** Takes the seats of those who are `gone`, fills empty ones, and answers those who ask for a snapshot. */
  update(former: Roster, match: Match, gone: ReadonlySet<number>): void {
    const { company, watchdog } = this.local;
    const seats = former.seats.map((seat, index) => {
      if (seat) return gone.has(seat.member) ? null : seat;
      const peer = company.contenders().find(({ member }) => member.player === index + 1);
      return peer && company.maySit(peer, former) ? seatOf(peer) : null;
    });
    const isChanged = seats.some((seat, index) => seat !== former.seats[index]);
    const roster = isChanged ? this.#reseat(former, seats, match) : former;
    for (const peer of company.greeted()) {
      if (peer.wantsSnapshot && watchdog.time - peer.welcomedAt >= SNAPSHOT_GAP) {
        this.#welcome(peer, roster, match);
      }
    }
  }

  /** Takes up again, alone, a match that nobody is left in. */
  resume(former: Roster, match: Match): void {
    const { local } = this;
    const { id, player } = local.self;
    const seats = former.seats.map((_, index) =>
      index + 1 === player ? { member: id, life: local.life } : null,
    );
    for (const stream of match.inputs.streams) if (stream.isOpen) stream.close();
    match.inputs.of(player).open(match.rollback.step);
    local.isAdrift = false;
    local.adopt({ ...former, epoch: former.epoch + 1, host: id, seats }, match);
  }

  #reseat(former: Roster, seats: Seat[], match: Match): Roster {
    const { mesh, company, self } = this.local;
    const { inputs, confirmed, player } = match;
    const roster = { ...former, epoch: former.epoch + 1, host: self.id, seats };
    const stretches = handovers(former, roster, inputs, confirmed, inputs.of(player).end);
    mesh.send(company.greeted(), { type: "reseat", roster, formerHost: former.host, stretches });
    handOver(former, roster, stretches, inputs, confirmed);
    this.local.adopt(roster, match);
    return roster;
  }

  #welcome(peer: Peer, roster: Roster, match: Match): void {
    const { mesh, watchdog } = this.local;
    const { inputs, confirmed: step } = match;
    const stretches = roster.seats.map((_, index) => inputs.stretch(index + 1, step));
    const state = match.confirmedState();
    peer.wantsSnapshot = false;
    peer.welcomedAt = watchdog.time;
    const isSent = mesh.send([peer], { type: "welcome", roster, step, stretches, ...state });
    if (!isSent) mesh.send([peer], { type: "tooLarge" });
  }
}

function seatOf({ id, status }: Peer): Seat {
  return { member: id, life: status?.life ?? 0 };
}
