import { parseJsonFile, z } from "tickloom";
import { expect, test } from "vitest";

const size = z.union([z.enum(["big", "small"]), z.int(), z.strictObject({ width: z.int() })]);

test.each([
  [size, true, ['expected one of "big", "small" or a number or an object, not true.']],
  [size, "bog", ['unknown choice "bog". Did you mean "big"?']],
  [size, { width: 1, widht: 1, "a\nb": 1 }, ['Did you mean "width"?', 'unknown key "a\\nb"']],
  [z.object({ size }), {}, ['missing; expected one of "big", "small" or a number or an object.']],
  [
    z.union([z.literal("a, not b"), z.boolean()]),
    1,
    ['expected "a, not b" or true or false, not 1.'],
  ],
  [z.union([z.string("Name it."), z.boolean()]), 1, ["expected text in quotes or true or false"]],
  [z.strictObject({}, "No more keys."), { a: 1, b: 1 }, ["No more keys.", "No more keys."]],
])("a misfit is put into words: case %#", (schema, value, messages) => {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const problems = messages.map((part) =>
    expect.objectContaining({ message: expect.stringContaining(part) }),
  );
  expect(() => parseJsonFile("a.json", bytes, schema)).toThrow(
    expect.objectContaining({ problems }),
  );
});
