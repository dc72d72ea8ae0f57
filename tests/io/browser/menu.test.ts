import { expect, test } from "vitest";
import { PadPresses } from "../../../io/browser/menu/pad.ts";
import { nextBox, wrappedBox } from "../../../io/browser/menu/spatial.ts";

const box = (left: number, top: number, width = 100) => ({
  left,
  top,
  right: left + width,
  bottom: top + 40,
});

test("a step keeps to its row or column, and leaves it only when that has no more", () => {
  const boxes = [box(300, 0), box(110, 50), box(0, 150, 400)];
  const from = box(0, 0);
  expect([
    nextBox(from, boxes, "right"),
    nextBox(from, boxes, "down"),
    nextBox(from, boxes, "left"),
  ]).toEqual([0, 1, -1]);
  expect(nextBox(box(0, 50), boxes, "down")).toBe(2);
  expect([wrappedBox(from, boxes, "left"), wrappedBox(from, boxes, "up")]).toEqual([0, 2]);
});

test("a stick is one press through a tremor, and then repeats; a button does not", () => {
  const presses = new PadPresses();
  const at = (now: number, y: number, south = 0) =>
    presses
      .poll([null, { axes: [0, y], buttons: [{ value: south }] }], now)
      .map(({ control }) => control)
      .join();
  const seen = [
    at(0, 0.5),
    at(10, 0.65),
    at(20, 0.55),
    at(30, 0.65),
    at(410, 1),
    at(450, 1),
    at(520, 1),
  ];
  expect(seen).toEqual(["", "GamepadDown", "", "", "GamepadDown", "", "GamepadDown"]);
  expect([at(600, 0, 1), at(5000, 0, 1)]).toEqual(["GamepadSouth", ""]);
});
