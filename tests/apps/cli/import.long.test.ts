import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as ldtk from "../../systems/ldtk/support.ts";
import { blank, layer, objects, properties, tileset, tmx } from "../../systems/tiled/support.ts";
import { useBuiltPackage } from "./built.ts";

const { project } = useBuiltPackage();

const LEVEL = tmx(
  tileset("", 'firstgid="1"', "../tiles.png") +
    layer(
      [
        [0, 0],
        [1, 2],
      ],
      "",
      properties({ solid: true }),
    ) +
    objects(`<object name="ball" type="ball" x="8" y="0">${properties({ gravity: 500 })}</object>`),
);

function game(files: Record<string, string | object> = {}) {
  const ball = { components: { Collider: { radius: 2 }, Velocity: {}, Body: {} } };
  const made = project({
    "maps/höhle 1.tmx": LEVEL,
    "prefabs.json": { prefabs: { ball } },
    ...files,
  });
  writeFileSync(join(made.folder, "tiles.png"), blank(32, 32));
  const convert = (...args: string[]) => made.tickloom("import", "maps/höhle 1.tmx", ...args);
  return { ...made, convert, path: (file: string) => join(made.folder, file) };
}

test("the imported scene runs as one that names the map does, and without the map", async () => {
  const named = { plugins: ["collision", "tiled"], include: ["../prefabs.json"], entities: [] };
  const { tickloom, convert, path } = game({
    "scenes/named.scene.json": { ...named, tiled: "../maps/höhle 1.tmx" },
  });
  const run = async (scene: string) =>
    JSON.parse((await tickloom("run", scene, "--ticks", "60", "--json")).stdout);
  const [expected, imported] = await Promise.all([
    run("scenes/named.scene.json"),
    convert("-o", "scenes/level.scene.json", "--include", "prefabs.json"),
  ]);
  expect(imported).toEqual({
    status: 0,
    stdout: "scenes/level.scene.json: 6 entities\n",
    stderr: "",
  });
  rmSync(path("maps"), { recursive: true });
  expect(await run("scenes/level.scene.json")).toEqual(expected);
  expect(expected.named.ball.Position.y).toBeCloseTo(-14);
  expect(readFileSync(path("scenes/level.scene.json"), "utf8")).toContain('"file":"../tiles.png"');
});

test("a file is replaced only with --force, and what was let through is named", async () => {
  const { convert, path } = game({ "level.scene.json": "mine" });
  const refused = await convert("-o", "level.scene.json");
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(readFileSync(path("level.scene.json"), "utf8")).toBe("mine");
  const forced = await convert("-o", "level.scene.json", "--force", "--grid", "--scale", "0.5");
  expect(forced.stderr).toMatch(/no prefabs.*"ball".*\n.*no field.*"gravity"/);
  const { resources } = JSON.parse(readFileSync(path("level.scene.json"), "utf8"));
  expect(resources.Grid).toMatchObject({ width: 4, height: 2, cellWidth: 8 });
});

test("not even --force replaces a file that the import reads", async () => {
  const { convert, path } = game();
  const before = readFileSync(path("prefabs.json"), "utf8");
  const { status } = await convert("-o", "prefabs.json", "--include", "prefabs.json", "--force");
  expect(status).not.toBe(0);
  expect(readFileSync(path("prefabs.json"), "utf8")).toBe(before);
});

test("a refused map or wrong usage writes nothing", async () => {
  const { convert, path } = game({ "maps/höhle 1.tmx": tmx("", { orientation: "triangular" }) });
  const [refused, misused] = await Promise.all([
    convert("-o", "level.scene.json"),
    convert("-o", "level.scene.json", "--scale", "0"),
  ]);
  expect([refused.status, misused.status]).toEqual([1, 2]);
  expect(refused.stderr).toMatch(
    /^maps\/höhle 1.tmx:2:1: orientation: [^\n]*"triangular"[^\n]*\n$/,
  );
  expect(existsSync(path("level.scene.json"))).toBe(false);
});

test("a file that is no map is blamed, and not the scene that was never written", async () => {
  const { stderr } = await game({ "maps/höhle 1.tmx": "" }).convert("-o", "level.scene.json");
  expect(stderr).toMatch(/^maps\/höhle 1.tmx: .* is empty/);
});

const CASTLE = ldtk.project([
  ldtk.level("Gate", [ldtk.intGrid([[1]])]),
  ldtk.level("Hall", [
    ldtk.entities([
      ldtk.entity("Ball", 0, -32, ldtk.fields({ gravity: ["Float", 500] })),
      ldtk.entity("Throne", 32, 0),
    ]),
    ldtk.intGrid([[1]]),
  ]),
]);

test("a level of an LDtk project is imported, and runs without the project", async () => {
  const { tickloom, convert, path } = game({ "castle.ldtk": CASTLE });
  const take = (level: string) =>
    tickloom(
      "import",
      "castle.ldtk",
      "--level",
      level,
      "-o",
      "a.json",
      "--include",
      "prefabs.json",
    );
  const [misspelt, ofTiled] = await Promise.all([
    take("Hal"),
    convert("-o", "b.json", "--level", "A"),
  ]);
  expect(misspelt.stderr).toContain('castle.ldtk: unknown level "Hal". Did you mean "Hall"?');
  expect(ofTiled.stderr).toContain("only an LDtk project has levels.");
  expect(await take("Hall")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('"Throne"'),
  });
  rmSync(path("castle.ldtk"));
  const { stdout } = await tickloom("run", "a.json", "--ticks", "60", "--json");
  expect(JSON.parse(stdout).named.Ball.Position.y).toBeCloseTo(2);
});

test("check warns of another level that would not load, and fails on it by name", async () => {
  const scene = { plugins: ["ldtk"], ldtk: "castle.ldtk", entities: [] };
  const { tickloom } = game({ "castle.ldtk": CASTLE, "a.json": scene });
  const [whole, hall] = await Promise.all([
    tickloom("check", "a.json"),
    tickloom("check", "a.json#Hall"),
  ]);
  expect(whole).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/cannot go to "#Hall".*"Ball"/s),
  });
  expect(hall).toMatchObject({ status: 1, stderr: expect.stringContaining('"Throne"') });
});

test("a world is imported with its project's defaults and the plugins that it needs", async () => {
  const members = [{ name: "bounciness", type: "float", value: 0.25 }];
  const { tickloom, path } = game({
    "maps/sky 0 2.tmx": tmx(
      '<imagelayer parallaxx="0"><image source="../tiles.png"/></imagelayer>',
    ),
    "maps/all.world": { maps: [{ fileName: "höhle 1.tmx" }], patterns: [{ regexp: "(0) (2)" }] },
    "game.tiled-project": { propertyTypes: [{ name: "ball", members }] },
  });
  const options = ["--project", "game.tiled-project", "--include", "prefabs.json"];
  await tickloom("import", "maps/all.world", "-o", "scenes/all.scene.json", ...options);
  const { plugins, entities } = JSON.parse(readFileSync(path("scenes/all.scene.json"), "utf8"));
  expect(plugins).toEqual(["collision", "tiled", "layers"]);
  expect(entities.find(({ name }) => name === "ball").components.Body.bounciness).toBe(0.25);
});
