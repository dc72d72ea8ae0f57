import { defineStatePart, type StatePartFile, z } from "tickloom";
import { ContactBook } from "./contact-book.ts";
import { rapier } from "./rapier.ts";
import { type SavedSpace, Space } from "./space.ts";
import { tryOut } from "./try-out.ts";

export interface State {
  /** Absent until a tick builds it from the components. */
  space: Space | undefined;
  contacts: ContactBook;
}

type Saved = { contacts: Uint32Array; space: SavedSpace | null };

const links = z.object({ numbers: z.instanceof(Float64Array), kept: z.instanceof(Float32Array) });
const storedSpace = z.object({
  rapier: z.string(),
  snapshot: z.instanceof(Uint8Array),
  scale: z.number(),
  bodies: links,
  shapes: links,
  joints: links,
});

/**
 * Components describe every body and joint in full. This adds what Rapier remembers from step to
 * step, without which a run would go on nearly the same, but not bit for bit.
 */
export const PhysicsState = defineStatePart<State, Saved>({
  name: "PhysicsState",
  create: () => ({ space: undefined, contacts: new ContactBook() }),
  save: ({ contacts, space }) => ({ contacts: contacts.save(), space: space?.save() ?? null }),
  restore(state, { contacts, space }, world) {
    state.space?.free();
    state.space = undefined;
    if (space) state.space = Space.restored(space, world);
    state.contacts = new ContactBook();
    state.contacts.restore(contacts);
  },
  // A snapshot is megabytes, and any difference that matters in it shows in the bodies' columns.
  hash: ({ contacts }) => contacts.ids(),
  read(stored, file) {
    const { contacts, space } = stored as Partial<Record<keyof Saved, unknown>>;
    if (!(contacts instanceof Uint32Array)) throw new Error("it has no list of contacts.");
    return { contacts, space: space === null ? null : usableSpace(space, file) };
  },
  dispose: ({ space }) => space?.free(),
});

/** With null, the next tick builds Rapier's world anew from the components. */
function usableSpace(stored: unknown, file: StatePartFile): SavedSpace | null {
  const { data: space } = storedSpace.safeParse(stored);
  if (space && space.rapier !== rapier.version()) return null;
  if (space && tryOut(space, file.world)) return space;
  file.unplaced("Rapier's snapshot, which is damaged. The bodies go on from their components");
  return null;
}
