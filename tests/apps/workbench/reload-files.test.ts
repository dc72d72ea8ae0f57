import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Drafts } from "../../../apps/workbench/reload/drafts.ts";
import { Files, type TextFile } from "../../../apps/workbench/reload/files.ts";

let disk: Record<string, string>;
let stored: Map<string, string>;

beforeEach(() => {
  disk = { "a.json": "one" };
  stored = new Map();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  });
});

afterEach(() => vi.unstubAllGlobals());

/** What a page does when it opens. */
async function open(project = "p") {
  const read = async (path: string) => {
    if (!(path in disk)) throw new Error("no such file");
    return new TextEncoder().encode(disk[path]);
  };
  const files = new Files(read, new Drafts(project));
  await files.read("./a.json");
  return { files, file: files.get("a.json") as TextFile };
}

test("unsaved text stands in for the file, in its own project, until it is undone", async () => {
  (await open()).file.edit("two");
  expect((await open("other")).file.text).toBe("one");
  const { files, file } = await open();
  expect(new TextDecoder().decode(await files.read("/a.json"))).toBe("two");
  file.edit("one");
  expect([files.unsaved, stored.size]).toEqual([[], 0]);
});

test("a change on disk is followed, unless it would replace unsaved text", async () => {
  const { files, file } = await open();
  expect(await files.refresh("a.json")).toBe(false);
  expect(await files.refresh("never-read.json")).toBe(false);
  disk["a.json"] = "theirs";
  expect([await files.refresh("a.json"), file.text]).toEqual([true, "theirs"]);
  file.edit("mine");
  disk["a.json"] = "theirs again";
  expect([await files.refresh("a.json"), file.text, file.isInConflict]).toEqual([
    false,
    "mine",
    true,
  ]);
  expect((await open()).file).toMatchObject({ text: "mine", base: "theirs", isInConflict: true });
});

test("what is typed during a save stays unsaved, and is no conflict", async () => {
  const { file } = await open();
  file.edit("sent");
  file.edit("sent and more");
  file.saved("sent");
  expect(file).toMatchObject({ text: "sent and more", isUnsaved: true, isInConflict: false });
});

test("a file that goes and comes back is a change each time", async () => {
  const { files } = await open();
  delete disk["a.json"];
  expect(await files.refresh("a.json")).toBe(true);
  await expect(files.read("a.json")).rejects.toThrow("no such file");
  disk["a.json"] = "one";
  expect(await files.refresh("a.json")).toBe(true);
});

test("a damaged draft is ignored, and full storage is noticed", async () => {
  stored.set("tickloom-draft:p:a.json", '{ "version": 1, "text": 3 }');
  const { files, file } = await open();
  expect(file.text).toBe("one");
  stored.set = () => {
    throw new Error("full");
  };
  file.edit("two");
  expect([file.text, files.drafts.isFailing]).toEqual(["two", true]);
});

test("a tab takes in another's draft, unless its own could not be kept", async () => {
  const [first, second] = [await open(), await open()];
  second.file.edit("two");
  expect([first.file.isBehindDraft, second.file.isBehindDraft]).toEqual([true, false]);
  expect([await first.files.refresh("a.json"), first.file.text]).toEqual([true, "two"]);
  stored.set = () => {
    throw new Error("full");
  };
  first.file.edit("three");
  await first.files.refresh("a.json");
  expect([first.file.isBehindDraft, first.file.text]).toEqual([false, "three"]);
});

test("news of the page's own save does not replace an undo that was made meanwhile", async () => {
  const { files, file } = await open();
  let news: Promise<boolean> | undefined;
  file.edit("two");
  await files.save(file, async ({ text }) => {
    disk["a.json"] = text;
    file.edit("one");
    news = files.refresh("a.json");
    await new Promise((resolve) => setTimeout(resolve));
  });
  expect([await news, file.text, file.isInConflict]).toEqual([false, "one", false]);
});
