import { Sprite, Text } from "tickloom/components/graphics";
import { Blend, Parallax } from "tickloom/components/layers";
import { Position } from "tickloom/components/motion";
import { RepeatingSprite } from "tickloom/components/repeating";
import { expect, test } from "vitest";
import { layer, objects, playMap, properties, tileset, tmx } from "./support.ts";

const image = (attributes = "") =>
  `<imagelayer name="sky" ${attributes}><image source="tiles.png"/></imagelayer>`;

test("parallax multiplies through groups, and its origin is placed and scaled with the map", async () => {
  const all = layer([[1]], 'parallaxx="0.5"') + objects('<object gid="1"/>') + image();
  const map = tmx(`${tileset()}<group parallaxx="0.5" parallaxy="2">${all}</group>`, {
    parallaxoriginx: 10,
    parallaxoriginy: 4,
  });
  const { world } = await playMap(map, { options: { scale: 2, left: 100 } });
  const byDepth = [...world.query(Sprite)].sort(
    (a, b) => world.read(a, Sprite).layer - world.read(b, Sprite).layer,
  );
  expect(byDepth.map((id) => world.read(id, Parallax))).toEqual(
    [0.25, 0.5, 0.5].map((x) => ({ x, y: 2, originX: 120, originY: -8 })),
  );
});

test("an image layer repeats along the axes that it says, from its offset", async () => {
  const { world } = await playMap(tmx(image('repeatx="1" offsetx="3"')), { options: { scale: 2 } });
  const id = world.only(RepeatingSprite);
  expect(world.read(id, Position)).toEqual({ x: 38, y: -32 });
  expect(world.read(id, RepeatingSprite)).toMatchObject({
    endlessX: true,
    endlessY: false,
    tileWidth: 64,
    height: 64,
  });
});

test("a map brings the plugins that it needs, and no others", async () => {
  const pluginsOf = async (content: string) =>
    (await playMap(tmx(content))).world.scene.data.plugins;
  expect(await pluginsOf(image())).toEqual(["collision", "tiled"]);
  expect(await pluginsOf(image('parallaxx="0" repeaty="1"'))).toEqual([
    "collision",
    "tiled",
    "layers",
    "repeating",
  ]);
});

test("a layer blends in its own mode, or else in its group's", async () => {
  const content = layer([[1]]) + image('mode="color-dodge"');
  const { world } = await playMap(tmx(`${tileset()}<group mode="multiply">${content}</group>`));
  const modes = Array.from(world.query(Sprite), (id) => world.read(id, Blend).mode);
  expect(modes.sort()).toEqual(["colourDodge", "multiply"]);
});

test("the layers of a group count up from its `layer`, and so keep their order", async () => {
  const own = layer([[4]], "", properties({ layer: -3 }));
  const inside = `${layer([[1]])}<group>${objects('<object gid="2"/>')}${own}</group>${layer([[3]])}`;
  const { world } = await playMap(
    tmx(`${tileset()}<group>${properties({ layer: 5 })}${inside}</group>`),
  );
  const depths = Array.from(world.query(Sprite), (id) => world.read(id, Sprite))
    .map(({ frame, layer }) => `${frame?.at(-1)} on ${layer}`)
    .sort();
  expect(depths).toEqual(["0 on 5", "1 on 6", "2 on 7", "3 on -3"]);
});

test("layers whose class gives them a `layer` all have that one", async () => {
  const members = [{ name: "layer", type: "int", value: 3 }];
  const { world } = await playMap(tmx(tileset() + layer([[1]], 'class="raised"').repeat(2)), {
    options: { unknown: "keep", project: "a.tiled-project" },
    files: { "a.tiled-project": { propertyTypes: [{ name: "raised", members }] } },
  });
  expect(Array.from(world.query(Sprite), (id) => world.read(id, Sprite).layer)).toEqual([3, 3]);
});

test("text keeps every style", async () => {
  const style = 'italic="1" underline="1" strikeout="1" kerning="0" halign="justify" wrap="1"';
  const { world } = await playMap(
    tmx(objects(`<object x="3" width="50"><text ${style}>a b</text></object>`)),
  );
  const id = world.only(Text);
  expect(world.read(id, Position).x).toBe(3);
  expect(world.read(id, Text)).toMatchObject({
    ...{ italic: true, underline: true, strikeout: true, kerning: false },
    ...{ justify: true, align: "left", wrap: 50 },
  });
});
