// What the kernel and its caller agree on. Both compile this file, so it holds only whole numbers.

/** The address of a word that is 1 if some run had no room for its pairs. */
export const IS_OUT_OF_ROOM = 4;
/** The address of the first record. The kernel's own tables come before it. */
export const RECORDS = 0x4_0000;
/** A record is one path. It starts with four doubles, and these are their places. */
export const RECORD_BYTES = 64;
export const START_X = 0;
export const START_Y = 1;
export const END_X = 2;
export const END_Y = 3;
/** The rest are 32-bit words. The sizes are floats, and a circle has no width or height. */
export const WIDTH = 8;
export const HEIGHT = 9;
export const RADIUS = 10;
export const LAYERS = 11;
export const MASK = 12;
export const OWNER = 13;
export const ID = 14;
/** `STRAIGHT`, or else a path that the kernel cannot test: then start and end are its bounds. */
export const PATH = 15;
export const STRAIGHT = -1;

/** A pair that was found starts with three doubles, as in `Touches`. */
export const PAIR_BYTES = 40;
export const TIME = 0;
export const NORMAL_X = 1;
export const NORMAL_Y = 2;
/** The rest are 32-bit words. These are two owners, or two records if the verdict is `UNDECIDED`. */
export const FIRST = 6;
export const SECOND = 7;
export const VERDICT = 8;

export const TOUCHED = 0;
/** They overlap as the tick begins, but not as it ends. */
export const PARTED = 1;
/** One of the paths is not straight, so the caller must test them. */
export const UNDECIDED = 2;

/** Each run puts a header before its pairs: two words, and then scratch space of its own. */
export const HEADER_BYTES = 128;
export const RUN_END = 0;
export const RUN_PAIRS = 1;

/** A touch is four words, as in `Touches`. The first two are its ids. */
export const TOUCH_BYTES = 16;
/** What sorting them needs, beside room for two copies. */
export const SORT_BYTES = 16_384;
