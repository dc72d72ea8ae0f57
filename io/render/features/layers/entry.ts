// An entry says which drawable to draw, in one word: an entity, and which of a shader's kinds it is.

export const KIND_BITS = 6;
/** The kind of a mask that has nothing to draw. Those below it are real. */
export const NO_KIND = (1 << KIND_BITS) - 1;

export const entryOf = (id: number, kind: number): number => (id << KIND_BITS) | kind;
export const idOf = (entry: number): number => entry >>> KIND_BITS;
