import { hashWorld, messageOf, readPeerState } from "tickloom";
import { Inputs } from "../match/inputs.ts";
import type { Message, MessageOf } from "../wire/messages.ts";
import type { LocalMember } from "./local-member.ts";
import type { Peer } from "./mesh.ts";
import { drawLot, handOver, hasSeat, supportOf } from "./roster.ts";

/** What all but the host do: they take its rosters and, when they are adrift, ask it for a snapshot. */
export class Following {
  /** While a snapshot is being read. */
  opening: Promise<void> | undefined;
  /** On the watchdog's clock. */
  adriftSince = 0;
  #asked: { readonly peer: Peer; readonly at: number } | undefined;

  constructor(private readonly local: LocalMember) {}

  /** Acts on a peer's messages in order, up to one whose time has not come. */
  readInbox(peer: Peer): void {
    const { inbox } = peer;
    while (inbox.length > 0 && !this.opening && this.#obey(peer, inbox[0])) inbox.shift();
  }

  /** Gives up this machine's place in the match. */
  castAdrift(): void {
    const { local } = this;
    local.isAdrift = true;
    local.life = drawLot();
    local.isReady = false;
    this.adriftSince = local.watchdog.time;
    this.#asked = undefined;
    local.match?.sit(0);
  }

  /** Asks the host that has most support for a snapshot. Gives false if nobody hosts a match. */
  askToJoin(): boolean {
    const { company, mesh, watchdog, hooks, isAdrift } = this.local;
    const { peers } = mesh;
    const [best] = company
      .hosts()
      .sort(([, a], [, b]) => supportOf(b, peers) - supportOf(a, peers) || b.epoch - a.epoch);
    if (!best) {
      this.#asked = undefined;
      return false;
    }
    if (!isAdrift) this.castAdrift();
    const [peer] = best;
    const { time } = watchdog;
    if (this.#asked?.peer === peer && time - this.#asked.at < hooks.settings.timeout) return true;
    this.#asked = { peer, at: time };
    this.local.tellStatus();
    mesh.send([peer], { type: "ask" });
    return true;
  }

  /** Gives false for a message whose time has not come. */
  #obey(peer: Peer, message: Message): boolean {
    const { local } = this;
    const isAsked = local.isAdrift && this.#asked?.peer === peer;
    if (message.type === "tooLarge" && isAsked) {
      local.hooks.onRefused("The match has grown too large to be joined.");
    }
    if (!("roster" in message) || !message.roster || message.type === "status") return true;
    const { host, seats } = message.roster;
    const isSound = host === peer.id && seats[peer.member.player - 1]?.member === host;
    if (!isSound || seats.length !== local.hooks.settings.seats) {
      local.mesh.drop(peer, "It sent a roster that is not its to give.");
      peer.inbox.length = 0;
    } else if (message.type === "reseat") return this.#reseat(peer, message);
    else if (message.type === "welcome" && isAsked) this.opening = this.#open(message);
    else if (message.type === "start" && !local.roster && !local.isAdrift) local.begin(message);
    return true;
  }

  #reseat(peer: Peer, { roster, formerHost, stretches = [] }: MessageOf<"reseat">): boolean {
    const { local } = this;
    const { roster: former, match } = local;
    if (!former || !match || local.isAdrift || match.referee.desync) return true;
    const isNext = roster.match === former.match && roster.epoch === former.epoch + 1;
    if (!isNext || formerHost !== former.host || !hasSeat(former, peer.id)) return true;
    // A player cannot unseat the host by saying so.
    const isUsurper =
      peer.id !== former.host && !local.company.gone(former, match).has(former.host);
    if (isUsurper && match.player !== 0) return false;
    const isUnseated = match.player !== 0 && local.seatIn(roster) === 0;
    if (!isUnseated && handOver(former, roster, stretches, match.inputs, match.confirmed)) {
      local.adopt(roster, match);
    } else if (!match.isOver) this.castAdrift();
    return true;
  }

  async #open(welcome: MessageOf<"welcome">): Promise<void> {
    const { roster, step, hash, stretches = [], snapshot = new Uint8Array() } = welcome;
    const { hooks, mesh } = this.local;
    const { live, simulation } = hooks.engine;
    const driver = live.match;
    const refuse = (cause: string) => hooks.onRefused(`The match cannot be joined: ${cause}`);
    const reading = readPeerState(snapshot, hooks.settings.scene, simulation.options);
    const world = await reading.catch((error) => refuse(messageOf(error)));
    this.opening = undefined;
    this.#asked = undefined;
    if (!world) return;
    if (live.match !== driver) return world.dispose();
    try {
      if (hashWorld(world) !== hash) {
        world.dispose();
        return refuse("its snapshot comes out differently here. Run tickloom verify.");
      }
      const inputs = new Inputs(roster.seats.length, step);
      for (const stretch of stretches) inputs.of(stretch.player)?.extend(stretch);
      for (const [index, seat] of roster.seats.entries()) {
        if (seat) inputs.streams[index].open(step);
      }
      for (const peer of mesh.peers) peer.link = peer.newLink();
      this.local.enter(roster, inputs, { world, step });
    } catch (error) {
      hooks.onError(error);
    }
  }
}
