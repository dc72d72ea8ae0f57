import { type Bitset, lowestBit } from "./bitset.ts";
import { Alive } from "./core-components.ts";
import type { EcsState } from "./state.ts";
import { RESOURCE_ID, type Store } from "./store.ts";
import { freeDespawned } from "./sweep.ts";

/**
 * Replaces a world's entities wholesale. `write` finds every component without members and every
 * resource at its defaults, and fills in bitsets and columns directly. bitecs is then told only of
 * the differences, so that its observers follow a rewind like any other change.
 */
export function overwriteState(state: EcsState, write: () => void): void {
  const { alive, registry, serials } = state;
  // A tick that failed half way may have left some behind.
  freeDespawned(state);
  const before = new Map(state.stores.map((store) => [store, plainWords(state, store.members)]));
  const wereAlive = before.get(state.store(Alive)) as PlainWords;
  const oldSerials = wereAlive.map(({ first, words }) =>
    serials.slice(first * 32, (first + words.length) * 32),
  );
  const aliveWords = alive.words.slice(alive.firstWord, alive.endWord);
  const aliveFrom = alive.firstWord;

  for (const store of state.stores) {
    if (store.definition.kind === "resource") store.reset(RESOURCE_ID);
    else store.members.clear();
  }
  write();

  // References count on the dead having no serial.
  for (let index = 0; index < aliveWords.length; index++) {
    const word = aliveFrom + index;
    const died = aliveWords[index] & ~alive.words[word];
    for (let bits = died; bits !== 0; bits &= bits - 1) serials[word * 32 + lowestBit(bits)] = 0;
  }
  // An id with another serial has another owner, which bitecs must see leave and arrive.
  wereAlive.forEach(({ first, words }, range) => {
    forEachBit(first, words, (id) => {
      if (serials[id] === oldSerials[range][id - first * 32]) return;
      registry.remove(id);
      for (const ranges of before.values()) clearBit(ranges[range], id);
    });
  });
  forEachGain(state, wereAlive, alive, (id) => registry.add(id));
  for (const store of state.stores) {
    if (store.definition.kind === "component" && store.definition !== Alive) {
      mirror(state, store, before.get(store));
    }
  }
  state.ids.resetTo(alive);
  state.names.forget();
}

/** A copy of a bitset's occupied words, for each range of plain ids. */
type PlainWords = readonly { readonly first: number; readonly words: Int32Array }[];

function plainWords(state: EcsState, set: Bitset): PlainWords {
  set.trim();
  return state.ids.plain.ranges.map(({ start, end }) => {
    const first = Math.max(start >>> 5, set.firstWord);
    return { first, words: set.words.slice(first, Math.min(Math.ceil(end / 32), set.endWord)) };
  });
}

function mirror(state: EcsState, { definition, members }: Store, before: PlainWords = []): void {
  const { registry } = state;
  for (const { first, words } of before) {
    const lost = words.map((bits, index) => bits & ~members.words[first + index]);
    forEachBit(first, lost, (id) => registry.detach(id, definition));
  }
  forEachGain(state, before, members, (id) => registry.attach(id, definition));
}

/** Visits the plain members of `now` that `before` lacks. */
function forEachGain(
  state: EcsState,
  before: PlainWords,
  now: Bitset,
  visit: (id: number) => void,
) {
  plainWords(state, now).forEach(({ first, words }, range) => {
    const old = before.at(range);
    const gained = words.map((bits, index) => bits & ~(old?.words[first + index - old.first] ?? 0));
    forEachBit(first, gained, visit);
  });
}

function forEachBit(firstWord: number, words: Int32Array, visit: (id: number) => void): void {
  for (let index = 0; index < words.length; index++) {
    for (let bits = words[index]; bits !== 0; bits &= bits - 1) {
      visit((firstWord + index) * 32 + lowestBit(bits));
    }
  }
}

function clearBit({ first, words }: PlainWords[number], id: number): void {
  const index = (id >>> 5) - first;
  if (index >= 0 && index < words.length) words[index] &= ~(1 << id);
}
