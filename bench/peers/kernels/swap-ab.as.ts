import { swap } from "./loops.as.ts";

declare namespace A {
  const value: usize;
}
declare namespace B {
  const value: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  swap(members, start, end, A.value, B.value);
}
