import { double } from "./loops.as.ts";

declare namespace Data {
  const value: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  double(members, start, end, Data.value);
}
