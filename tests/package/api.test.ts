// `npm run api` writes the reference afresh. It never writes a release's listing.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { Package } from "./api/declarations.ts";
import { referencePages } from "./api/pages.ts";
import { listRelease, lostSince } from "./api/released.ts";

let today: Package;
beforeAll(() => {
  const types = join(inject("scratch"), "types");
  execFileSync("node_modules/.bin/tsc", ["-p", "tsconfig.package.json", "--outDir", types]);
  today = new Package(types);
});

test("the API reference is current. If the change is meant, run `npm run api`", async () => {
  const pages = referencePages(today);
  for (const [path, text] of pages) await expect(text).toMatchFileSnapshot(`../../docs/${path}`);
  const stale = globSync("api/*", { cwd: "docs" }).filter((path) => !pages.has(path));
  expect(stale, "pages to delete").toEqual([]);
});

test("no released export or member has disappeared", () => {
  const listings = globSync("tests/package/api/*.txt");
  expect(listings).toContain("tests/package/api/0.1.0.txt");
  expect(listings.flatMap((file) => lostSince(readFileSync(file, "utf8"), today))).toEqual([]);
});

/** A package whose main entry has these declarations. */
function declaring(source: string): Package {
  const folder = mkdtempSync(join(inject("scratch"), "api-"));
  for (const [file, text] of [
    ["src/index.d.ts", 'export * from "./ecs/all.ts";'],
    ["src/ecs/all.d.ts", source],
    ["apps/batch/index.d.ts", ""],
    ["apps/vite/index.d.ts", ""],
  ]) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  return new Package(folder);
}

const RELEASED = `
  declare class Base { /** Takes it away. */ despawn(): void; private secret; }
  interface Stats { frames: number }
  /** Holds entities. */
  export declare class World extends Base { spawn(): void; stats: Stats; }
  export interface Crew { dismiss(): void }
  export declare function start(options: { /** Of the dice. */ seed: number }): void;
  export declare const Position: DefinedComponent<{ /** In metres. */ x: Field<number, Float32Array, number> }>;
  export declare const Side: Readonly<Record<"east" | "west", number>>;`;

describe("the check against a release", () => {
  const lostBy = (before: string, after: string) => {
    expect(RELEASED).toContain(before);
    return lostSince(
      listRelease(declaring(RELEASED)),
      declaring(RELEASED.replaceAll(before, after)),
    );
  };

  test.each([
    ["function start", "function begin", "start"],
    ["export declare class World", "export interface World", "World, as a value"],
    ["spawn(): void; stats", "private spawn; stats", "World.spawn"],
    [" extends Base", "", "World.despawn"],
    ["frames", "ticks", "World.stats.frames"],
    ["seed", "dice", "start.seed"],
    [" x:", " y:", "Position.x"],
    [' | "west"', "", "Side.west"],
  ])("fails when %j becomes %j", (before, after, lost) => {
    expect(lostBy(before, after)).toEqual([`tickloom: ${lost}`]);
  });

  test.each([
    ["Stats", "Counters"],
    ["private secret;", "added(): void;"],
    ["export interface Crew", "export type Crew = Pool; export interface Pool"],
  ])("passes when %j becomes %j", (before, after) => {
    expect(lostBy(before, after)).toEqual([]);
  });
});

test("the reference carries the comments of exports, inherited members, options and fields", () => {
  const page = referencePages(declaring(RELEASED)).get("api/engine-ecs.md");
  expect(page).toContain("### World (class)\n\nHolds entities.");
  expect(page).toContain("- `despawn(): void`\\\n  Takes it away.");
  expect(page).toContain("- `seed: number`\\\n  Of the dice.");
  expect(page).toContain("- `x: number`\\\n  In metres.");
  expect(page).toContain('"east" | "west"');
  expect(page).not.toContain("secret");
});
