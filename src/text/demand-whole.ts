/** `what` starts the message, such as `A seed`. */
export function demandWhole(what: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const given = typeof value === "string" ? JSON.stringify(value) : value;
  throw new RangeError(`${what} is a whole number from ${least} to ${most}, not ${given}.`);
}
