import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../../../io/render/pictures/layout.ts";
import { Shelves } from "../../../io/render/pictures/shelves.ts";
import { wrapText } from "../../../io/render/pictures/wrap.ts";

test("packed boxes stay on their page and never overlap", () => {
  const side = fc.integer({ min: 1, max: 16 });
  const property = fc.property(fc.array(fc.tuple(side, side), { maxLength: 40 }), (boxes) => {
    const shelves = new Shelves(16);
    const texels = boxes.flatMap(([width, height]) => {
      const { x, y, page } = shelves.add(width, height);
      expect(x + width <= 16 && y + height <= 16 && page < shelves.pages).toBe(true);
      const corner = page * 256 + y * 16 + x;
      return Array.from(
        { length: width * height },
        (_, i) => corner + Math.floor(i / width) * 16 + (i % width),
      );
    });
    expect(new Set(texels).size).toBe(texels.length);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [[4160, 64]],
  [[4160, 64, 64, 4160]],
  [[2049, 2049]],
  [[8000, 16, 300, 300, 300, 300, 16, 16]],
])("the pages for pictures of %j take little more than their room", (sides) => {
  const sizes = sides.flatMap((width, at) => (at % 2 ? [] : [{ width, height: sides[at + 1] }]));
  const { width, height, pages } = layOut(sizes);
  const room = sizes.reduce((sum, size) => sum + size.width * size.height, 0);
  expect(width * height * pages).toBeLessThanOrEqual(4 * Math.max(room, 1024 * 1024));
});

test("one long strip takes a page of its own size", () => {
  expect(layOut([{ width: 4160, height: 64 }])).toMatchObject({
    width: 4160,
    height: 64,
    pages: 1,
  });
});

test.each([
  ["one two three", 7, ["one two", "three"]],
  ['he said "go, now!"', 9, ["he said", '"go,', 'now!"']],
  ["a well-known path", 8, ["a well-", "known", "path"]],
  ["to -5 degrees", 4, ["to", "-5 d", "egre", "es"]],
  ["a\r\n\r\nb c", 0, ["a", "", "b c"]],
  ["猫と犬。鳥と魚。", 3, ["猫と", "犬。鳥", "と魚。"]],
  ["猫と「犬」と鳥", 3, ["猫と", "「犬」", "と鳥"]],
  ["他说：“好。”", 4, ["他说：", "“好。”"]],
  ["猫と（『cat』）", 7, ["猫と", "（『cat』）"]],
  ["「コンピューター」", 4, ["「コン", "ピュー", "ター」"]],
  ["「犬」", 1, ["「", "犬", "」"]],
  ["call f(x) now", 7, ["call", "f(x)", "now"]],
])("%j wraps at %i characters", (text, limit, lines) => {
  expect(wrapText(text, limit, (part) => part.length)).toEqual(lines);
});
