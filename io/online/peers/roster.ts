import type { Inputs } from "../match/inputs.ts";
import { KEPT_STEPS } from "../match/inputs.ts";
import type { Roster, Stretch } from "../wire/messages.ts";
import type { Peer } from "./mesh.ts";

export type Seat = Roster["seats"][number];

/** How far back a leaver's input is passed on, for spectators that lag. */
const PASSED_ON = 256;

/** The members who have seats, in the order in which they take over as host. */
export function succession({ host, seats }: Roster): number[] {
  const members = seats.flatMap((seat) => seat?.member ?? []);
  return members.sort((a, b) => Number(b === host) - Number(a === host) || a - b);
}

export function hasSeat({ seats }: Roster, member: number): boolean {
  return seats.some((seat) => seat?.member === member);
}

/** The roster of a peer that is in a match, and has not lost its place. */
export function rosterOf({ status, isGreeted }: Peer): Roster | undefined {
  return isGreeted && status?.holds === undefined ? status?.roster : undefined;
}

export function isSameLine(one: Roster | undefined, other: Roster): boolean {
  return one?.match === other.match && one.host === other.host;
}

/** How many players go along with a roster, by their own word. */
export function supportOf(roster: Roster, peers: readonly Peer[]): number {
  const isLoyal = (peer: Peer) => hasSeat(roster, peer.id) && isSameLine(rosterOf(peer), roster);
  return peers.filter(isLoyal).length;
}

/** Of two parts of a match that are equally large, whether `ours` gives way. Just one of them does. */
export function yieldsTo(ours: Roster, theirs: Roster): boolean {
  const [weKeepThem, theyKeepUs] = [hasSeat(ours, theirs.host), hasSeat(theirs, ours.host)];
  return weKeepThem === theyKeepUs ? theirs.host < ours.host : weKeepThem;
}

/**
 * Where the input of each seat that changes hands ends or begins, as the host decides it. No peer has
 * confirmed a step for which the host lacks anyone's input, so none has to take one back.
 */
export function handovers(
  former: Roster,
  roster: Roster,
  inputs: Inputs,
  confirmed: number,
  hostsEnd: number,
): Stretch[] {
  return changedSeats(former, roster).map((player) => {
    if (!roster.seats[player - 1]) return inputs.stretch(player, confirmed - PASSED_ON);
    const last = Math.max(hostsEnd, inputs.of(player).end);
    return { player, after: last, last, entries: [] };
  });
}

/** Carries out `handovers`. If they do not fit what this machine has, it does nothing and gives false. */
export function handOver(
  former: Roster,
  roster: Roster,
  stretches: readonly Stretch[],
  inputs: Inputs,
  confirmed: number,
): boolean {
  const changed = changedSeats(former, roster);
  const fits = ({ player, after, last }: Stretch, index: number) => {
    if (player !== changed[index] || last < confirmed || last > confirmed + KEPT_STEPS)
      return false;
    const { isOpen, end } = inputs.of(player);
    return roster.seats[player - 1] ? !isOpen && last >= end : after <= end;
  };
  if (stretches.length !== changed.length || !stretches.every(fits)) return false;
  for (const stretch of stretches) {
    const stream = inputs.of(stretch.player);
    if (roster.seats[stretch.player - 1]) stream.open(stretch.last);
    else {
      stream.cut(stretch.last);
      stream.extend(stretch);
      stream.close();
    }
  }
  return true;
}

function changedSeats(former: Roster, roster: Roster): number[] {
  return roster.seats.flatMap((seat, index) => {
    const was = former.seats[index];
    return seat?.member === was?.member && seat?.life === was?.life ? [] : index + 1;
  });
}

/** A number for a match or a life, which no earlier one is likely to have had. */
export function drawLot(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
