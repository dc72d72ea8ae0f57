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

/** Records are made from copies of these columns, which lie in this order where the pairs will. */
export const FROM_XS = 0;
export const FROM_YS = 1;
export const XS = 2;
export const YS = 3;
export const OFFSET_XS = 4;
export const OFFSET_YS = 5;
export const WIDTHS = 6;
export const HEIGHTS = 7;
export const RADII = 8;
export const LAYER_SETS = 9;
export const MASKS = 10;
/** A byte each, which is 0 for a collider that is still. */
export const MOTIONS = 11;
/** The id of each record. */
export const IDS = 12;
export const COPIES = 13;

/** Each run starts with a header: these words, and then scratch space of its own. */
export const HEADER_BYTES = 128;
/** The slot after its last. */
export const RUN_END = 0;
/** The length of each of its arrays. */
export const RUN_ROOM = 1;
/** How many of its pairs the caller must test, since one of their paths is not straight. */
export const RUN_UNDECIDED = 2;
export const RUN_TOUCHES = 3;
/** Every bit that an id in its touches has. */
export const RUN_ID_BITS = 4;

/** A pair is two words: two slots when it is found, and then the addresses of their records. */
export const PAIR_BYTES = 8;
/** After the header come the pairs, and then the arrays of `Touches`, at these times `RUN_ROOM`. */
export const TIMES = 8;
export const NORMAL_XS = 16;
export const NORMAL_YS = 24;
export const TOUCHES = 32;
/** What one pair takes in all those arrays. */
export const BYTES_FOR_A_PAIR = 48;

/** A touch is four words, side by side so that sorting reads them in order. `Touches` explains each. */
export const TOUCH = 4;
export const TOUCH_BYTES = 16;
export const A = 0;
export const B = 1;
export const HAS_PARTED = 2;
export const DETAILS = 3;
/** What sorting them needs, beside room for two copies and a word for each. */
export const SORT_BYTES = 16_384;
