import { swap } from "./loops.as.ts";

declare namespace C {
  const value: usize;
}
declare namespace E {
  const value: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  swap(members, start, end, C.value, E.value);
}
