import { hashWorld } from "tickloom";
import { Bloom } from "tickloom/components/post-processing";
import { Shaders } from "tickloom/components/shaders";
import { expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";

const SOUND =
  "// Camera.nothing, main\nvec4 shade(vec2 uv) {\n  return picture(uv) * Camera.zoom;\n}\n";
const DOT = { Position: {}, Circle: {} };

function load(keys: object, source: string | Uint8Array = SOUND) {
  const scene = {
    plugins: ["shaders", "post-processing"],
    entities: [{ components: DOT }],
    ...keys,
  };
  const host = hostWith({ "game/a.scene.json": scene, "game/a.frag": source });
  return play("game/a.scene.json", { host });
}
const shaders = { a: "./a.frag" };

test("shaders and passes change no hash", async () => {
  const plain = await load({ plugins: [] });
  const fancy = await load({
    shaders,
    postProcessing: [{ Bloom: { strength: 2 } }, "OnScreen", { shader: "./a.frag" }],
    entities: [{ components: { ...DOT, Shader: { name: "a" } } }],
  });
  expect(fancy.world.read(Bloom).strength).toBe(2);
  expect(hashWorld(fancy.world)).toBe(hashWorld(plain.world));
});

test.each(["\r\n", "\r"])(
  "a file with a byte-order mark and %j reads as a clean one",
  async (end) => {
    const { world } = await load({ shaders }, `\uFEFF${SOUND.replaceAll("\n", end)}`);
    expect(world.table(Shaders).get("a")).toEqual({ file: "game/a.frag", source: SOUND });
  },
);

test.each([
  [
    SOUND.replace("zoom", "zom"),
    'game/a.frag:3:24: Camera: unknown field "zom". Did you mean "zoom"?',
  ],
  [
    SOUND.replace("Camera.zoom", "Text.value"),
    "game/a.frag:3:24: a shader cannot read Text.value.",
  ],
  [`#version 300 es\n${SOUND}`, "game/a.frag:1:1: the engine sets the version"],
  [`/* a\nb */ uniform float t;\n${SOUND}`, "game/a.frag:2:6: a shader declares no uniforms."],
  ["void main() {}", "game/a.frag:1:6: the engine has its own main."],
  ["", "game/a.frag:1:1: a shader needs the function vec4 shade(vec2 uv)."],
  [new Uint8Array([0xff, 0xfe, 0x76, 0]), "game/a.frag: the file is not UTF-8 text."],
  [" ".repeat(300_000), "larger than a shader's limit of 256 KiB."],
])("a mistake in a file is placed and explained: %#", async (source, message) => {
  await expect(load({ shaders }, source)).rejects.toThrow(message);
});

test.each([
  [[{ Blom: {} }], 'Did you mean "Bloom"?'],
  [["Bloom"], '{ "Bloom": {} }'],
  [["onScreen"], '"OnScreen"'],
  [[{ Bloom: { strenght: 1 } }], 'Did you mean "strength"?'],
  [
    [{ Bloom: { threshold: 2 } }],
    "postProcessing[0].Bloom.threshold: expected a number from 0 to 1, not 2.",
  ],
  [[{ Bloom: {}, Vignette: {} }], "Give each its own entry."],
  [[{ Bloom: {} }, { Bloom: {} }], 'postProcessing[1]: "Bloom" is listed twice.'],
  [[{ shader: "./b.frag" }], 'cannot read the shader "game/b.frag"'],
  [[{ shader: "./a.frag", while: "Camera.zom" }], 'Did you mean "Camera.zoom"?'],
])("the passes %j are refused", async (postProcessing, message) => {
  await expect(load({ postProcessing })).rejects.toThrow(message);
});

test("a pass cannot read a component", async () => {
  const source = SOUND.replace("Camera.zoom", "Circle.radius");
  await expect(load({ postProcessing: [{ shader: "./a.frag" }] }, source)).rejects.toThrow(
    "game/a.frag:3:24: Circle is a component, and a pass has no entity.",
  );
});
