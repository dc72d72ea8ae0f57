import { double } from "./loops.as.ts";

declare namespace A {
  const value: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  double(members, start, end, A.value);
}
