import type { Game } from "../browser/game.ts";
import { Lobby, type LobbyOptions } from "./lobby.ts";
import { showLobby } from "./view/index.ts";

export type { Lobby, LobbyOptions, LobbyState } from "./lobby.ts";

/**
 * Gives a game its "Play online" button, with invitations, the waiting room and every notice, and
 * follows an invitation in the page's address. With the Vite plugin, `mountGame` does this itself.
 */
export function mountLobby(game: Game, options: LobbyOptions): Lobby {
  const lobby = new Lobby(game, options);
  showLobby(game, lobby);
  return lobby;
}
