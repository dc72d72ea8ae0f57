import { readScene } from "tickloom";
import { afterEach, expect, test, vi } from "vitest";
import { createBrowserHost } from "../../../io/browser/host.ts";

const base = "http://localhost/game/";

function serve(answer: (url: string) => Response) {
  vi.stubGlobal("fetch", async (url: string) => answer(url));
}
afterEach(() => vi.unstubAllGlobals());

test("a path is a URL from the base, whatever characters it has", () => {
  const host = createBrowserHost({ base });
  expect(host.assetUrl("art/50% #1?.png")).toBe(`${base}art/50%25%20%231%3F.png`);
});

test("a path never leads to another site", () => {
  expect(createBrowserHost({ base }).assetUrl("//art/a.png")).toBe("http://localhost/art/a.png");
});

test("files and modules are found under the keys that a glob gives them", async () => {
  const rules = { answer: 42 };
  const host = createBrowserHost({
    base,
    files: { "/art/a.png": "/assets/a-123.png" },
    modules: { "./rules.ts": async () => rules },
  });
  expect(host.assetUrl("art/a.png")).toBe("/assets/a-123.png");
  expect(await host.importModule("rules.ts")).toBe(rules);
});

test.each([
  ["no such file", new Response("", { status: 404 })],
  ["no such file", new Response("<!doctype html>", { headers: { "content-type": "text/html" } })],
  ["the server answered with status 503", new Response("", { status: 503 })],
])("a scene that does not arrive is named: %s", async (cause, response) => {
  serve(() => response);
  await expect(readScene("a.scene.json", createBrowserHost({ base }))).rejects.toThrow(
    `a.scene.json: cannot be read: ${cause}`,
  );
});

test("a tileset from a plain file server is its own bytes", async () => {
  serve(() => new Response("<tileset/>"));
  const bytes = await createBrowserHost({ base }).readFile("tiles.tsx");
  expect(new TextDecoder().decode(bytes)).toBe("<tileset/>");
});
