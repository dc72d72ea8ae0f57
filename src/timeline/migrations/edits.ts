import type { SaveEditor } from "../../runtime/definitions/migration.ts";

/** A migration's call goes to both the scene and the state, and either may have no part in it. */
export type Edits = Partial<Omit<SaveEditor, "renameValue">>;

/** Moves what is kept under `from`, if anything. */
export function move<Value>(named: Map<string, Value>, from: string, to: string): void {
  if (!named.has(from) || from === to) return;
  if (named.has(to)) throw nameTaken(from, to);
  named.set(to, named.get(from) as Value);
  named.delete(from);
}

/** A rename never overwrites, which would lose data unseen. */
export function nameTaken(from: string, to: string): Error {
  return new Error(
    `cannot rename "${from}" to "${to}", which the save has too. Remove that first.`,
  );
}
