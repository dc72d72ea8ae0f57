import { defineBehaviour, defineCommand, definePlugin } from "tickloom";
import { expect, test } from "vitest";

test.each([
  [() => defineBehaviour("Fuse", { onupdate() {} }), 'Fuse: unknown key "onupdate". Did you mean'],
  [() => defineBehaviour("Fuse", { field: {} }), 'Did you mean "fields"?'],
  [() => definePlugin({ name: "wind", updates: [] }), 'The plugin "wind": unknown key "updates"'],
  [() => defineCommand({ name: "Bet", refuses() {}, run() {} }), 'Did you mean "refuse"?'],
])("a misspelt key of a definition is named: case %#", (define, message) => {
  expect(define).toThrow(message);
});

test("a key of the author's own is kept", () => {
  expect(definePlugin({ name: "wind", author: "me" }).author).toBe("me");
  expect(defineBehaviour("Fuse", { onHit() {} }).hooks).toHaveProperty("onHit");
});
