// The grid that gives neighbours their order: by row, then by column, then by id. Recordings depend
// on it. The compiler reads these functions too.

/** Half-width columns leave fewer candidates to test than square cells would. */
export const COLUMNS_IN_REACH = 2;
/** The row of an entity that is at NaN or at an infinity. No other row is next to it. */
export const NOWHERE = -0x4000_0000;

/** Rows are this much taller than the radius, so that no rounding puts a neighbour two rows away. */
const SLACK = 1 + 1 / 1024;
/** The squares of smaller distances lose their digits in 32 bits. */
const LOWEST_ROW = 1e-15;
/** Cells are of one size out to here. Beyond, they grow, so that every double has one. */
const EVEN_CELLS = 0x1000_0000;
const CELLS_TO_DOUBLE = 0x8_0000;

/** Rows in a unit of distance. */
export function scaleFor(within: number): number {
  return 1 / (Math.max(within, LOWEST_ROW) * SLACK);
}

export function rowAt(x: number, y: number, scale: number): number {
  return isSomewhere(x, y) ? cellAt(y * scale) : NOWHERE;
}

export function columnAt(x: number, row: number, scale: number): number {
  return row === NOWHERE ? 0 : cellAt(x * scale * COLUMNS_IN_REACH);
}

function isSomewhere(x: number, y: number): boolean {
  return Number.isFinite(x) && Number.isFinite(y);
}

function cellAt(position: number): number {
  if (Math.abs(position) < EVEN_CELLS) return Math.floor(position) | 0;
  let rest = Math.min(Math.abs(position), Number.MAX_VALUE) * (CELLS_TO_DOUBLE / EVEN_CELLS);
  let passed = EVEN_CELLS - CELLS_TO_DOUBLE;
  for (; rest >= 2 * CELLS_TO_DOUBLE; rest *= 0.5) passed += CELLS_TO_DOUBLE;
  const cell = passed + (rest | 0);
  return position < 0 ? -1 - cell : cell;
}
