import { definePlugin } from "tickloom";
import { Rotation, Scale } from "tickloom/components/motion";
import { Tween, TweenEnded, Tweening, Tweens } from "tickloom/components/tweens";
import { advanceTweens } from "./advance.ts";
import { entitiesHaveTweenedFields, playListedTweens, tweensNameRealFields } from "./listed.ts";
import { followMigrations } from "./migration.ts";
import { Handles, Runs, Tracks, Words } from "./state.ts";

export {
  cancelTween,
  cancelTweens,
  isTweening,
  type TweenOptions,
  type TweenStep,
  type TweenTargets,
  tween,
} from "./calls.ts";

/** Moves numeric and colour fields over time. It is simulation: tweens rewind, hash and save. */
export const tweens = definePlugin({
  name: "tweens",
  components: [Tween, Rotation, Scale],
  resources: [Tweening, Handles],
  lists: [Runs, Tracks],
  stateParts: [Words],
  tables: [Tweens],
  events: [TweenEnded],
  followMigrations,
  checks: [tweensNameRealFields, entitiesHaveTweenedFields],
  setup: [playListedTweens],
  late: [playListedTweens, advanceTweens],
});
