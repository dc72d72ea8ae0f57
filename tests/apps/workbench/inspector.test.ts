import { colour, entity, f32, u8 } from "tickloom";
import { expect, test } from "vitest";
import { EntitySearch } from "../../../apps/workbench/inspector/search.ts";
import { parseTyped } from "../../../apps/workbench/inspector/typed.ts";
import { play } from "../../support/play.ts";

const { world } = await play({
  entities: [
    { name: "Café", components: { Position: {}, Circle: {} } },
    { name: "door", components: { Position: {}, Rectangle: {} } },
    { components: { Position: {}, Circle: {} } },
  ],
});

test.each([
  ["", [1, 2, 3]],
  ["circ", [1, 3]],
  ["CAFE\u0301 circle", [1]],
  ["door circle", []],
  ["#3", [3]],
  ["99999999", []],
])("a search for %j finds %j", (text, ids) => {
  expect([...new EntitySearch().find(world, text)]).toEqual(ids);
});

test("what is typed into a field is read as people write it", () => {
  expect(parseTyped(world, f32(), " −１.5 ")).toBe(-1.5);
  expect(parseTyped(world, colour(), "ff8800")).toBe("#ff8800");
  expect(["door", "#3", ""].map((text) => parseTyped(world, entity(), text))).toEqual([2, 3, 0]);
});

test("what does not fit a field is refused with the reason", () => {
  expect(() => parseTyped(world, f32(), "1,5")).toThrow("with a point");
  expect(() => parseTyped(world, f32(), "")).toThrow("number");
  expect(() => parseTyped(world, u8(), "256")).toThrow("255");
  expect(() => parseTyped(world, entity(), "window")).toThrow("no living entity");
});
