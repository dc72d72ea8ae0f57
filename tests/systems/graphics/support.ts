import { PNG } from "pngjs";

export function blankPng(width: number, height: number) {
  return PNG.sync.write(new PNG({ width, height }));
}
