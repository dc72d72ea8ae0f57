import { double } from "./loops.as.ts";

declare namespace C {
  const value: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  double(members, start, end, C.value);
}
