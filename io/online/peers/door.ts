import { Hasher, hashTables, type Scene } from "tickloom";
import { type Foreign, type MessageOf, PROTOCOL } from "../wire/messages.ts";

/** What two machines must have in common to play together. */
export type Credentials = Pick<MessageOf<"status">, "game" | "scene" | "variant">;

export function credentialsOf(game: string, scene: Scene): Credentials {
  const { seed, tickRate, players, entities, resources } = scene.data;
  const data = JSON.stringify([seed, tickRate, players, entities, resources]);
  return {
    game,
    scene: scene.name,
    variant: new Hasher().text(data).text(hashTables(scene)).digest(),
  };
}

/** Why this machine cannot play with the sender of a status, if it cannot. */
export function refusalOf(own: Credentials, theirs: Credentials | Foreign): string | undefined {
  if ("protocol" in theirs) {
    const older = theirs.protocol > PROTOCOL ? "this one" : "the other";
    return `The two games use different versions of online play, ${PROTOCOL} and ${theirs.protocol}. Update ${older}.`;
  }
  if (theirs.game !== own.game) {
    return "The other player has another game, or another version of it. Reload both, to get the latest.";
  }
  if (theirs.scene !== own.scene) {
    return `The other player is in the scene ${JSON.stringify(theirs.scene)}, and not in ${JSON.stringify(own.scene)}.`;
  }
  if (theirs.variant !== own.variant) return "The other player has another variant of this scene.";
  return undefined;
}
