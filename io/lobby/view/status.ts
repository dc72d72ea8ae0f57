import type { Member } from "tickloom/io/online";
import type { Room } from "tickloom/io/rooms";
import type { Lobby } from "../lobby.ts";

/** Ms for which a coming or going is shown. */
const NEWS_LASTS = 4000;
/** Ms of ping beyond which corrections begin to show. */
const SLOW_PING = 150;

export function nameOf({ name, player }: Pick<Member, "name" | "player">): string {
  return name || (player > 0 ? `Player ${player}` : "A spectator");
}

export function pingText(ping: number | undefined): string {
  return ping === undefined ? "" : `${Math.round(ping)} ms`;
}

/** What the button in the corner says, and the colour of its light. */
export function summaryOf({ room, session }: Lobby): { text: string; mood: string; ping?: string } {
  if (!room || !session) return { text: "Play online", mood: "off" };
  if (!room.isOnline) return { text: "Offline", mood: "bad" };
  if (session.status === "ended") return { text: "Match over", mood: "good" };
  const { player, ping, status } = session;
  const text = player > 0 ? `Player ${player}` : "Watching";
  const mood = status === "stalled" || ping > SLOW_PING ? "slow" : "good";
  return { text, mood, ping: ping > 0 ? pingText(ping) : "" };
}

/** Gives a function for the line to show over the match now: what it waits for, or who has come or gone. */
export function createNews(lobby: Lobby): () => string {
  let followed: Room | undefined;
  let latest = { text: "", until: 0 };
  const announce = (text: string) => {
    latest = { text, until: performance.now() + NEWS_LASTS };
  };

  function follow(room: Room): void {
    followed = room;
    announce("");
    const known = new Set(room.peers.map(({ id }) => id));
    room.listen({
      onConnect(peer) {
        const arrival = peer.player > 0 ? "has joined" : "is watching";
        announce(`${nameOf(peer)} ${known.has(peer.id) ? "is back" : arrival}`);
        known.add(peer.id);
      },
      onDisconnect(peer) {
        if (room.isOnline && peer.player > 0) announce(`${nameOf(peer)} has lost their connection`);
      },
      onLeave: (peer) => announce(`${nameOf(peer)} has left`),
    });
  }

  return () => {
    const { room, session } = lobby;
    if (!room || !session) return "";
    if (room !== followed) follow(room);
    if (!room.isOnline) return "Your connection is lost. Reconnecting…";
    if (session.status === "joining") return "Catching up with the match…";
    const away = session.peers.filter(({ isPlaying, isConnected }) => isPlaying && !isConnected);
    if (away.length > 0) return `Waiting for ${away.map(nameOf).join(" and ")} to reconnect…`;
    if (session.status === "stalled") return "Waiting for the other players…";
    return performance.now() < latest.until ? latest.text : "";
  };
}
