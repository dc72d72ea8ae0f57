import {
  type Hello,
  isFrame,
  MemberMessage,
  type Presence,
  readMessage,
  type ServerMessage,
  type Welcome,
} from "../rooms/protocol.ts";
import type { Connection } from "./connection.ts";
import type { RelayLimits } from "./limits.ts";

export const MALFORMED = "The server could not read a message from this page.";

interface Member extends Presence {
  readonly key: string;
  /** Those whom this member has dropped, or who have dropped this one. */
  readonly strangers: Set<Member>;
  connection: Connection | undefined;
  secondsAway: number;
}

/** The members of one match, and their seats. It passes their frames on without reading them. */
export class Room {
  /** For how long nobody has been connected, in seconds. */
  secondsDeserted = 0;
  readonly #members = new Set<Member>();
  readonly #byLine = new Map<number, Member>();
  #lastId = 0;
  #lastLine = 0;

  constructor(
    private readonly game: string,
    private readonly players: number,
    private readonly limits: RelayLimits,
    private readonly iceServers: Welcome["iceServers"],
  ) {}

  get isEmpty(): boolean {
    return this.#members.size === 0;
  }

  get isDeserted(): boolean {
    return this.#byLine.size === 0;
  }

  /** Gives the connection its old seat or a new one, or else gives the reason why not. */
  admit(connection: Connection, hello: Hello): string | undefined {
    if (hello.game !== this.game || hello.players !== this.players) {
      return `This room is playing a different game, or another version of this one. The room has ${this.game} for ${this.players} players, and you have ${hello.game} for ${hello.players}.`;
    }
    const known = [...this.#members].find(({ key }) => key === hello.key);
    if (!known && hello.intent === "return") return "You were away too long, and lost your seat.";
    if (!known && this.#members.size >= this.limits.members) {
      return `This room is full: it holds ${this.limits.members} people.`;
    }
    this.#connect(known ?? this.#add(hello), connection);
    return undefined;
  }

  passSecond(): void {
    if (this.isDeserted) {
      if (++this.secondsDeserted > this.limits.desertedSeconds) this.#members.clear();
      return;
    }
    for (const member of this.#members) {
      if (member.connection) continue;
      if (++member.secondsAway > this.limits.seatSeconds) this.#remove(member);
    }
  }

  #add({ key, name, spectate }: Hello): Member {
    const taken = new Set([...this.#members].map(({ player }) => player));
    const seats = Array.from({ length: this.players }, (_, index) => index + 1);
    const member: Member = {
      id: ++this.#lastId,
      player: spectate ? 0 : (seats.find((seat) => !taken.has(seat)) ?? 0),
      // Such characters could move or reverse the text around a name.
      name: name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "").trim(),
      line: 0,
      key,
      strangers: new Set(),
      connection: undefined,
      secondsAway: 0,
    };
    this.#members.add(member);
    return member;
  }

  #connect(member: Member, connection: Connection): void {
    const old = member.connection;
    if (old) {
      old.handler = undefined;
      old.refuse("Your seat has moved to another tab.");
    }
    this.#byLine.delete(member.line);
    Object.assign(member, { connection, line: ++this.#lastLine, secondsAway: 0 });
    this.#byLine.set(member.line, member);
    this.secondsDeserted = 0;

    connection.handler = {
      onText: (text) => this.#obey(member, connection, text),
      onFrame: (frame) =>
        isFrame(frame) ? this.#relay(member, frame) : connection.refuse(MALFORMED),
      onEnd: (isForGood) => (isForGood ? this.#remove(member) : this.#disconnect(member)),
    };
    const self = presenceOf(member);
    const peers = this.#peersOf(member).map(presenceOf);
    connection.tell({ type: "welcome", self, peers, iceServers: this.iceServers });
    this.#tellPeers(member, { type: "member", member: self });
  }

  #relay(from: Member, frame: Buffer): void {
    const to = this.#byLine.get(frame.readUInt32BE(1));
    if (!to || to === from || from.strangers.has(to)) return;
    frame.writeUInt32BE(from.line, 1);
    to.connection?.forward(frame);
  }

  #obey(member: Member, connection: Connection, text: string): void {
    const message = readMessage(MemberMessage, text);
    if (!message) connection.refuse(MALFORMED);
    else if (message.type === "leave") connection.refuse("You have left the room.");
    else {
      const other = this.#peersOf(member).find(({ id }) => id === message.id);
      if (!other) return;
      member.strangers.add(other);
      other.strangers.add(member);
      other.connection?.tell({ type: "left", id: member.id });
    }
  }

  #disconnect(member: Member): void {
    this.#byLine.delete(member.line);
    Object.assign(member, { connection: undefined, line: 0 });
    this.#tellPeers(member, { type: "member", member: presenceOf(member) });
  }

  #remove(member: Member): void {
    this.#byLine.delete(member.line);
    this.#members.delete(member);
    this.#tellPeers(member, { type: "left", id: member.id });
    for (const other of member.strangers) other.strangers.delete(member);
  }

  #peersOf(member: Member): Member[] {
    return [...this.#members].filter((other) => other !== member && !member.strangers.has(other));
  }

  #tellPeers(member: Member, message: ServerMessage): void {
    for (const peer of this.#peersOf(member)) peer.connection?.tell(message);
  }
}

function presenceOf({ id, player, name, line }: Member): Presence {
  return { id, player, name, line };
}
