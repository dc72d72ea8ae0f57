import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { click, eventually, useProject } from "./editor-support.ts";
import { step } from "./support.ts";

const at = (x: number, y: number, components: object, name?: string) => ({
  ...(name && { name }),
  components: { Position: { x, y }, ...components },
});
const Camera = { width: 400, height: 240 };

const { open } = useProject(
  {
    "arcade.scene.json": JSON.stringify({
      plugins: ["slopes"],
      resources: { Camera },
      entities: [
        at(0, -50, { Collider: { width: 200, height: 100 }, Slope: {}, IsStatic: {} }),
        at(0, 40, { Collider: { width: 40, height: 40 }, Velocity: {}, Body: { gravity: 900 } }),
        at(-150, 60, { Collider: { radius: 20, trigger: true } }),
      ],
    }),
    "rigid.scene.json": JSON.stringify({
      plugins: ["physics"],
      resources: { Camera },
      entities: [
        at(0, -100, { PhysicsShape: { width: 360, height: 20 } }),
        at(-100, 0, { RigidBody: {}, PhysicsShape: { kind: "circle", radius: 20 } }),
        at(100, 100, { PhysicsShape: { width: 20, height: 10 } }, "hook"),
        at(
          100,
          0,
          { RigidBody: {}, PhysicsShape: { kind: "capsule", width: 60, height: 20 } },
          "bob",
        ),
        { components: { Joint: { kind: "rope", a: "hook", b: "bob", length: 100 } } },
      ],
    }),
  },
  "inspector",
);

/** The names of the overlay's colours that are within two pixels of each point of the world. */
function marksAt(page: Page, ...points: number[][]) {
  return page.evaluate((points) => {
    const canvas = document.querySelector(".wb-overlay") as HTMLCanvasElement;
    const { left, top } = canvas.getBoundingClientRect();
    const theme = getComputedStyle(document.documentElement);
    const [still, moving, trigger] = ["cool", "good", "bad"].map((name) =>
      theme.getPropertyValue(`--tl-${name}`).trim(),
    );
    const colours = Object.entries({
      still,
      moving,
      trigger,
      joint: "#c9a7ff",
      contact: "#ffe14d",
    });
    return points.map(([atX, atY]) => {
      const { x, y } = window.game.renderer.toScreen(atX, atY);
      const { data } = canvas.getContext("2d").getImageData(x - left - 2, y - top - 2, 5, 5);
      const pixels = Array.from({ length: 25 }, (_, index) => [
        ...data.subarray(4 * index, 4 * index + 3),
      ]);
      const isOf = (hex: string, pixel: number[]) => {
        const wanted = [1, 3, 5].map((from) => Number.parseInt(hex.slice(from, from + 2), 16));
        // A thin line is mixed with its dark border.
        const share = Math.max(...pixel) / Math.max(...wanted);
        return (
          share > 0.6 && pixel.every((value, index) => Math.abs(value - share * wanted[index]) < 8)
        );
      };
      return colours
        .filter(([, hex]) => pixels.some((pixel) => isOf(hex, pixel)))
        .map(([name]) => name)
        .join();
    });
  }, points);
}

const seek = (page: Page, tick: number) =>
  page.evaluate((tick) => window.game.timeline.seek(tick), tick);

test("the overlay shows a slope, and a contact on it that comes and goes with a rewind", async () => {
  const page = await open("arcade.scene.json");
  await click(page, "Colliders");
  // The slope's side, its box's empty corner, the trigger, the box in the air and where it will land.
  const marks = () => marksAt(page, [-60, -80], [-100, 0], [-130, 60], [0, 60], [20, -40]);
  const falling = ["still", "", "trigger", "moving", "still"];
  const landed = ["still", "", "trigger", "", expect.stringContaining("contact")];
  await eventually(marks).toEqual(falling);
  await step(page, 200);
  await eventually(marks).toEqual(landed);
  await seek(page, 1);
  await eventually(marks).toEqual(falling);
  await seek(page, 130);
  await eventually(marks).toEqual(landed);
});

test("the overlay shows rigid bodies, joints and contacts, before a tick and after a rewind", async () => {
  const page = await open("rigid.scene.json");
  await click(page, "Colliders");
  // The floor, the ball in the air, the rope, the capsule's end and where the ball will land.
  const marks = () => marksAt(page, [0, -90], [-100, 20], [100, 50], [130, 0], [-100, -90]);
  const falling = ["still", "moving", "joint", "moving", "still"];
  const landed = ["still", "", "joint", expect.any(String), expect.stringContaining("contact")];
  await eventually(marks).toEqual(falling);
  await step(page, 300);
  await eventually(marks).toEqual(landed);
  for (const [tick, expected] of [
    [1, falling],
    [120, landed],
    [0, falling],
    [50, landed],
  ] as const) {
    await seek(page, tick);
    await eventually(marks).toEqual(expected);
  }
});
