/** The scene format that this version reads and writes. */
export const SCENE_VERSION = 1;

/** Bytes in a scene or a file that it includes. */
export const LARGEST_FILE = 32 * 1024 * 1024;
/** Levels of lists and objects in a file, and of prefabs that extend each other. */
export const DEEPEST_NESTING = 64;
/** Levels of children under one entity. */
export const DEEPEST_CHILDREN = 16;
/** Children of one prefab or entry, and theirs in turn. */
export const MOST_DESCENDANTS = 1024;
/** The sum of those over every place where a scene writes `"children"`. */
export const MOST_DESCRIBED = 250_000;
/** Files that one scene includes, directly or not. */
export const MOST_INCLUDES = 256;
/** Rows in a table: a `row` column has 16 bits. */
export const MOST_ROWS = 65_535;
/** After this many problems the rest are not looked for. */
export const MOST_PROBLEMS = 200;
