import { defineBehaviour, defineCommand, definePlugin } from "tickloom";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

test.each([
  [() => defineBehaviour("Fuse", { onupdate() {} }), 'Fuse: unknown key "onupdate". Did you mean'],
  [() => defineBehaviour("Fuse", { field: {} }), 'Did you mean "fields"?'],
  [() => definePlugin({ name: "wind", updates: [] }), 'The plugin "wind": unknown key "updates"'],
  [() => defineCommand({ name: "Bet", refuses() {}, run() {} }), 'Did you mean "refuse"?'],
])("a misspelt key of a definition is named: case %#", (define, message) => {
  define();
  expect(console.warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(message));
});

test("a key of the author's own is kept", () => {
  const own = { author: "me", date: "1 May", game: "kites", update: [], updates: 3 };
  expect(definePlugin({ name: "wind", ...own })).toMatchObject(own);
  expect(defineBehaviour("Fuse", { onHit() {} }).hooks).toHaveProperty("onHit");
  expect(console.warn).not.toHaveBeenCalled();
});
