import { definePlugin } from "tickloom";
import { Pinned } from "tickloom/components/pins";
import { collision } from "tickloom/systems/collision";
import { plainStatics } from "../collision/collider-index.ts";
import { extendCollision, replace } from "../collision/extension.ts";
import { PinnedIndex } from "./pinned-index.ts";

/** Static colliders that add nothing to a tick, however many there are. The `collision` plugin comes along. */
export const pins = extendCollision(
  definePlugin({ name: "pins", requires: [collision], components: [Pinned] }),
  [replace(plainStatics, (world) => new PinnedIndex(world))],
);
