import { type Engine, messageOf, readScene, type Scene } from "tickloom";
import { Session, type SessionOptions, withLag } from "tickloom/io/online";
import { joinRoom, type Room } from "tickloom/io/rooms";
import type { Game } from "../browser/game.ts";
import { codeAfter, type Invitation, readInvitation, writeInvitation } from "./invitation.ts";
import { keptKey, keptName, storageOf } from "./memory.ts";

/** Such as a level, which is in the same files as the rest of its game. */
const FRAGMENT = /#[^/]*$/;

/** How a page goes online. The Vite plugin fills in `server` and `identify`. */
export interface LobbyOptions
  extends Pick<SessionOptions, "delay" | "window" | "timeout" | "startWith"> {
  /** Where `tickloom serve` is, as a whole URL or a path from the page. */
  readonly server: string;
  /** The identity of the game that starts at this scene, as `tickloom identify` prints it. */
  identify(scene: string): string | undefined | Promise<string | undefined>;
  /** False keeps all traffic on the relay, as `?relay` in the address does. */
  readonly direct?: boolean;
  /** @internal A restart in mid-match leads to a rematch too, as an edit in the workbench needs. */
  readonly alwaysRematches?: boolean;
}

/** Where a page stands. In a room, its session has the details. */
export type LobbyState =
  | { readonly is: "offline" | "invited" | "connecting" }
  | { readonly is: "refused"; readonly reason: string }
  | { readonly is: "in"; readonly room: Room; readonly session: Session };

interface Entry extends Partial<Invitation> {
  readonly spectate?: boolean;
  readonly create?: boolean;
}

/** Takes a page's game into a room and out again. */
export class Lobby {
  state: LobbyState = { is: "offline" };
  /** @internal Trouble to add to this end's link, for testing: ms each way, and a share of lost inputs. */
  readonly lag = { latency: 0, jitter: 0, loss: 0 };
  /** What the others see. It is kept in the browser for the next time. */
  name = keptName.read() ?? "";
  readonly #firstScene: string;
  /** The engine that the session drives. */
  #engine: Engine | undefined;
  #hasEnded = false;

  /** @internal */
  constructor(
    private readonly game: Game,
    private readonly options: LobbyOptions,
  ) {
    this.#firstScene = addressOf(game.scene);
    game.onFrame(() => this.#followGame());
    game.signal.addEventListener("abort", () => this.#quit());
    const invitation = readInvitation();
    if (invitation && keptKey(invitation.code).read()) void this.join();
    else if (invitation) this.state = { is: "invited" };
  }

  get room(): Room | undefined {
    return this.state.is === "in" ? this.state.room : undefined;
  }

  get session(): Session | undefined {
    return this.state.is === "in" ? this.state.session : undefined;
  }

  /** @internal The scene that a match would start in, if the game is in one for several players. */
  get scene(): Scene | undefined {
    const { scene, engine } = this.game;
    return [scene, engine.world.scene].find(({ players = 1 }) => players > 1);
  }

  /** What the person in that seat calls themself, if anything. It is text from a stranger. */
  nameOf(player: number): string | undefined {
    const { room } = this;
    const members = room ? [room.self, ...room.peers] : [];
    return members.find((member) => member.player === player)?.name || undefined;
  }

  /** Opens a new room. The page's address is then its invitation. */
  open(): Promise<void> {
    return this.#enter({ scene: this.scene && addressOf(this.scene) });
  }

  /** Accepts the invitation in the page's address. */
  join({ spectate = false } = {}): Promise<void> {
    return this.#enter({ ...readInvitation(), spectate });
  }

  /** Goes on to a new match, with whoever else in this room does the same. */
  async rematch(): Promise<void> {
    const { room } = this;
    if (!room) return;
    const spectate = room.self.player === 0;
    await this.#enter({ ...readInvitation(), code: codeAfter(room.code), spectate, create: true });
  }

  /** Gives up the seat, and starts the game again on this machine. */
  leave(): void {
    const wasIn = this.#engine === this.game.engine;
    this.#quit();
    writeInvitation(undefined);
    if (wasIn) this.game.restart();
  }

  async #enter({ code, scene: path = this.#firstScene, spectate, create }: Entry): Promise<void> {
    this.#quit();
    const connecting = { is: "connecting" } as const;
    this.state = connecting;
    const { game, name } = this;
    const { server, identify, direct, alwaysRematches, ...pacing } = this.options;
    keptName.write(name);
    let room: Room | undefined;
    try {
      // First, since the path may come from a stranger's link.
      const identity = await identify(path.replace(FRAGMENT, ""));
      if (!identity) throw new Error("This game has no such scene for online play.");
      const scene = await readScene(path, game.host);
      if (this.state !== connecting) return;
      room = await joinRoom({
        ...{ code, create, name, spectate, game: identity, players: scene.players ?? 1 },
        server: new URL(server, document.baseURI),
        key: code && keptKey(code).read(),
        direct: direct !== false && !new URLSearchParams(location.search).has("relay"),
      });
      if (this.state !== connecting || !game.begin(scene)) {
        room.close();
        if (this.state === connecting) this.leave();
        return;
      }
      const secrets = storageOf("sessionStorage");
      const link = withLag(room, this.lag);
      const session = new Session(game.engine, link, { ...pacing, game: identity, secrets });
      keptKey(room.code).write(room.key);
      writeInvitation({ code: room.code, scene: path === this.#firstScene ? undefined : path });
      this.#engine = game.engine;
      this.state = { is: "in", room, session };
    } catch (error) {
      // Or the others would wait for a player who is not coming.
      room?.close();
      if (this.state === connecting) this.state = { is: "refused", reason: messageOf(error) };
    }
  }

  #quit(): void {
    const { room, session } = this;
    this.state = { is: "offline" };
    if (!room) return;
    session?.leave();
    keptKey(room.code).write(undefined);
  }

  /** A view's own "Play again" replaces the engine, and knows nothing of the room. */
  #followGame(): void {
    const { session } = this;
    if (!session) return;
    if (this.game.engine === this.#engine) this.#hasEnded = session.status === "ended";
    else if (this.#hasEnded || this.options.alwaysRematches) void this.rematch();
    else this.leave();
  }
}

/** With its path as a build lists it. */
function addressOf({ path, fragment }: Scene): string {
  return path.replace(/^\/+/, "") + (fragment === undefined ? "" : `#${fragment}`);
}
