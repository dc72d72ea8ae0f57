import { readFileSync } from "node:fs";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { play } from "../support/play.ts";

function blocksOf(page: string) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8");
  return text
    .split("```jsonc\n")
    .slice(1)
    .map((rest) => rest.split("```")[0]);
}

test("the manual's coin bobs, and its sprite vanishes", async () => {
  const [bob, vanish] = blocksOf("tweens");
  const engine = await play(JSON.parse(bob));
  engine.step(30);
  expect(engine.get(engine.find("coin"), Position).y).toBe(10);

  const components = { Position: {}, Sprite: {}, Tween: { play: ["vanish"] } };
  const other = await play({
    plugins: ["tweens"],
    tweens: JSON.parse(`{${vanish}}`),
    entities: [{ components }],
  });
  other.step(143);
  expect(other.world.alive(1)).toBe(true);
  other.step();
  expect(other.world.alive(1)).toBe(false);
});

test("the manual's scene of effects loads", async () => {
  await expect(play(JSON.parse(blocksOf("flashes")[0]))).resolves.toBeDefined();
});
