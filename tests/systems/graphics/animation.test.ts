import type { Engine } from "tickloom";
import { Animation, AnimationEnded, Sprite } from "tickloom/components/graphics";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const frame = { image: "sheet", width: 1, height: 1 };
const tables = {
  Images: { sheet: { file: "sheet.png" } },
  Frames: { a: frame, b: frame, c: frame },
  Clips: {
    walk: { frames: ["a", "b"], seconds: 0.05 },
    fall: { frames: ["c", "b"], seconds: [2 / 60, 1 / 60], loop: false },
    door: { frames: ["a", "b", "c"], seconds: 2 / 60, loop: false },
  },
};

function animate(values: object) {
  return play({ tables, entities: [{ components: { Sprite: {}, Animation: values } }] });
}

/** The frame now, and after each of the next ticks. */
function film(engine: Engine, ticks: number) {
  return Array.from({ length: ticks + 1 }, (_, tick) => {
    if (tick > 0) engine.step();
    return engine.world.read(1, Sprite).frame;
  }).join("");
}

test("a clip shows each frame for its time from the load on, and loops without drifting", async () => {
  const engine = await animate({ clip: "walk" });
  expect(film(engine, 12)).toBe("aaabbbaaabbba");
  engine.step(60_000);
  expect(film(engine, 6)).toBe("aaabbba");
});

test("speed and a starting time shift the frames", async () => {
  expect(film(await animate({ clip: "walk", speed: 3 }), 3)).toBe("abab");
  expect(film(await animate({ clip: "walk", speed: 0, time: 0.06 }), 3)).toBe("bbbb");
});

test("a clip that does not loop ends once, holds its last frame and can be played again", async () => {
  const engine = await animate({ clip: "fall" });
  const ends: object[] = [];
  engine.watch(AnimationEnded, (event) => ends.push({ ...event, tick: engine.tick }));
  expect(film(engine, 6)).toBe("ccbbbbb");
  engine.edit((world) => world.set(1, Animation, { time: 0 }));
  engine.step(5);
  expect(ends).toEqual([3, 9].map((tick) => ({ entity: 1, clip: "fall", tick })));
});

test("naming another clip starts it from its beginning, and naming none stops", async () => {
  const engine = await animate({ clip: "walk" });
  engine.step(4);
  engine.edit((world) => world.set(1, Animation, { clip: "fall" }));
  expect(film(engine, 3)).toBe("bccb");
  engine.edit((world) => world.set(1, Animation, { clip: null }));
  expect(film(engine, 4)).toBe("bbbbb");
});

test("in reverse, a clip runs from its last frame, each for its own time, and loops", async () => {
  expect(film(await animate({ clip: "walk", reverse: true }), 12)).toBe("bbbaaabbbaaab");
  expect(film(await animate({ clip: "walk", reverse: true, time: 0.05 }), 3)).toBe("aaab");
  const engine = await animate({ clip: "walk" });
  engine.step(2);
  engine.edit((world) => world.set(1, Animation, { clip: "fall", reverse: true }));
  expect(film(engine, 4)).toBe("abccc");
});

test("a clip turns round where it is, and ends once at whichever end it reaches", async () => {
  const engine = await animate({ clip: "door" });
  const ends: number[] = [];
  engine.watch(AnimationEnded, () => ends.push(engine.tick));
  const after = (values: object, ticks: number) => {
    engine.edit((world) => world.set(1, Animation, values));
    return film(engine, ticks);
  };
  expect(film(engine, 3)).toBe("aabb");
  expect(after({ reverse: true }, 5)).toBe("baaaaa");
  expect(after({ reverse: false }, 8)).toBe("aabbccccc");
  expect(after({ reverse: true }, 8)).toBe("ccbbaaaaa");
  expect(after({ time: 0 }, 6)).toBe("acbbaaa");
  expect(after({ reverse: false, time: 0 }, 6)).toBe("aabbccc");
  expect(ends).toEqual([6, 14, 22, 30, 36]);
});

test("a negative speed holds the frame", async () => {
  const engine = await animate({ clip: "walk", time: 0.06 });
  engine.world.columns(Animation).speed[1] = -1;
  expect(film(engine, 4)).toBe("bbbbb");
});

test("an animation with no sprite, and a frame with no image, are reported", async () => {
  const lone = play({ tables, entities: [{ components: { Animation: { clip: "walk" } } }] });
  await expect(lone).rejects.toThrow(/entities\[0\].*needs a Sprite/);
  const stray = { ...tables, Frames: { ...tables.Frames, d: { ...frame, image: "shet" } } };
  await expect(play({ tables: stray, entities: [] })).rejects.toThrow('Did you mean "sheet"');
});
