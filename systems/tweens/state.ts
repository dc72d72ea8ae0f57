import {
  defineList,
  defineResource,
  defineStatePart,
  entity,
  type Fields,
  f64,
  type Items,
  type References,
  u8,
  u16,
  u32,
  type World,
} from "tickloom";

/** The tweens that are running, oldest first. Times are in ticks. */
export const Runs = defineList("TweenRuns", {
  /** Above 0, and 0 once it is over. */
  handle: f64(),
  entity: entity(),
  /** 0 for a tween of a resource, which no despawn ends. */
  hasEntity: u8(),
  /** How many items of `Tracks` are its own. They follow those of the tween before. */
  tracks: u32(),
  /** Into the present play, there and back. Below 0 during the delay. */
  time: f64(),
  /** Of one way. */
  length: f64(),
  /** How many plays are complete. */
  played: f64(),
  plays: f64(),
  yoyo: u8(),
  despawn: u8(),
  ignoresPause: u8(),
  /** Whether the entity's `Tween` started it. */
  isListed: u8(),
  /** Codes of `Words`. */
  name: u32(),
  emit: u32(),
});

export const TrackStage = { waiting: 0, begun: 1, lost: 2 } as const;

/** One field in one step of a tween. */
export const Tracks = defineList("TweenTracks", {
  /** Codes of `Words`. */
  definition: u32(),
  field: u32(),
  /** Of an array field. */
  element: u16(),
  start: f64(),
  length: f64(),
  easing: u8(),
  stage: u8(),
  /** NaN stands for the field's value when the track begins. A colour is packed. */
  from: f64(),
  /** For a relative track, the distance. */
  to: f64(),
  isRelative: u8(),
  /** What it left in the field, to tell how far others have moved that since. */
  written: f64(),
});

export const Handles = defineResource("TweenHandles", { last: { ...f64(), hidden: true } });

/** The names that tweens refer to, so that a save outlasts a change in the order of definitions. */
export const Words = defineStatePart({
  name: "TweenWords",
  create: () => ({ list: [""] }),
  save: (words) => words.list,
  restore(words, list) {
    words.list = list;
  },
});

/** 0 is no word. */
export function codeOf(world: World, word = ""): number {
  const { list } = world.part(Words);
  const code = list.indexOf(word);
  return code === -1 ? list.push(word) - 1 : code;
}

export function wordOf(world: World, code: number): string {
  return world.part(Words).list[code];
}

/** Leaves only the items at these ascending indices. */
export function keepOnly(items: Items<Fields>, kept: readonly number[]): void {
  if (kept.length === items.length) return;
  for (const column of Object.values(items.columns) as (Float64Array | References)[]) {
    for (let to = 0; to < kept.length; to++) {
      if (ArrayBuffer.isView(column)) column[to] = column[kept[to]];
      else column.set(to, column.get(kept[to]));
    }
  }
  items.resize(kept.length);
}
