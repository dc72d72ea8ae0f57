import fc from "fast-check";
import { expect, test } from "vitest";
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
  ["one two three", 7, ["one two", "three"]],
  ['he said "go, now!"', 9, ["he said", '"go,', 'now!"']],
  ["a well-known path", 8, ["a well-", "known", "path"]],
  ["to -5 degrees", 4, ["to", "-5 d", "egre", "es"]],
  ["a\r\n\r\nb c", 0, ["a", "", "b c"]],
  ["猫と犬。鳥と魚。", 3, ["猫と", "犬。鳥", "と魚。"]],
])("%j wraps at %i characters", (text, limit, lines) => {
  expect(wrapText(text, limit, (part) => part.length)).toEqual(lines);
});
