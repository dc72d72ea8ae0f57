import type { LobbyOptions } from "tickloom/io/lobby";
import { project } from "#tickloom-project";
import type { Game } from "./game.ts";

/** Fetches the code of online play once the game is in a scene for several, or follows an invitation. */
export function offerOnline(game: Game, given: Partial<LobbyOptions> | undefined): void {
  const { load, server, identify, ...options } = { ...project.online, ...given };
  if (!load || server === undefined || !identify) return;
  const isInvited = new URLSearchParams(location.search).has("room");
  const stop = game.onFrame(() => {
    if (!isInvited && (game.engine.world.scene.players ?? 1) < 2) return;
    stop();
    load()
      .then(({ mountLobby }) => {
        if (!game.signal.aborted) game.lobby = mountLobby(game, { ...options, server, identify });
      })
      .catch((error) => game.showError("Online play cannot be loaded", error));
  });
}
