import {
  createEngine,
  defineKey,
  definePlugin,
  defineResource,
  defineSystem,
  hashWorld,
  i32,
  readScene,
  replayRecording,
  rerun,
  saveRecording,
  Timeline,
  type World,
} from "tickloom";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { hostWith } from "../../support/play.ts";

const Score = defineResource("Score", { points: i32() });
const Best = defineKey("best", z.number(), { persistent: true });

function rules(pointsPerPress: number, more: (world: World) => void = () => {}) {
  const score = defineSystem({
    name: "score",
    run(world) {
      if (world.input.pressed("go")) world.resource(Score).points += pointsPerPress;
      more(world);
    },
  });
  const game = definePlugin({ name: "game", resources: [Score], update: [score] });
  const data = { plugins: ["game"], input: { go: ["Space"] }, entities: [] };
  const host = { ...hostWith({ "a.json": data, "b.json": data }), plugins: { game } };
  return { host, read: () => readScene("a.json", host) };
}

/** Thirty ticks, with a press in the 1st, the 11th and the 21st. */
async function played({ host } = rules(1), io = {}) {
  const timeline = new Timeline(await createEngine("a.json", { host, io }));
  for (let press = 0; press < 3; press++) {
    timeline.engine.controls.tap("go");
    timeline.engine.step(10);
  }
  return timeline;
}
const points = ({ engine }: Timeline) => engine.world.read(Score).points;

test("a rerun is the run that the same presses give under the new rules", async () => {
  const earlier = await played();
  earlier.seek(5);
  const again = await rerun(earlier, await rules(7).read());
  expect([again.engine.tick, again.end]).toEqual([0, 30]);
  again.seek(30);
  expect(points(again)).toBe(21);
  expect(hashWorld(again.engine.world)).toBe(hashWorld((await played(rules(7))).engine.world));
  expect([earlier.engine.tick, points(earlier)]).toEqual([5, 1]);
});

test("it starts with the storage that the first run did, and writes none", async () => {
  const saved: unknown[] = [];
  const earlier = await played(rules(1), { loadStorage: () => ({ best: 4 }) });
  const scene = await rules(1, ({ storage }) => storage.set(Best, storage.get(Best) + 1)).read();
  const io = { loadStorage: () => ({ best: 99 }), saveStorage: (it: unknown) => saved.push(it) };
  const { engine } = await rerun(earlier, scene, io);
  await engine.advance(30);
  expect([engine.storage.get(Best), saved]).toEqual([34, []]);
});

test.each(["seek", "play"])(
  "an earlier ending ends history but keeps the inputs: %s",
  async (way) => {
    const harsh = rules(1, (world) => world.tick === 5 && world.stop("lost"));
    const short = await rerun(await played(), await harsh.read());
    if (way === "seek") short.seek(30);
    else await short.engine.advance(30);
    expect([short.engine.tick, short.end, short.engine.outcome]).toEqual([5, 5, "lost"]);
    expect((await replayRecording(saveRecording(short), harsh)).mismatch).toBeUndefined();

    const mended = await rerun(short, await rules(1).read());
    mended.seek(30);
    expect(points(mended)).toBe(3);
  },
);

test("the tick that failed is run again with its input", async () => {
  const { host } = rules(1, (world) => world.input.pressed("go") && world.only(Score as never));
  const failed = new Timeline(await createEngine("a.json", { host }));
  failed.engine.step(3);
  failed.engine.controls.tap("go");
  expect(() => failed.engine.step()).toThrow();
  const again = await rerun(failed, await rules(2).read());
  again.seek(4);
  expect([again.engine.tick, points(again)]).toEqual([4, 2]);
});

test("a seek stops short of a scene that is not yet read, and play goes through it", async () => {
  const moving = rules(1, (world) => world.tick === 15 && world.loadScene("b.json"));
  const again = await rerun(await played(), await moving.read());
  again.seek(30);
  expect([again.engine.tick, again.engine.status, points(again)]).toEqual([14, "running", 2]);
  await again.engine.advance(1);
  again.seek(30);
  expect([again.engine.tick, again.engine.world.scene.path, points(again)]).toEqual([
    30,
    "b.json",
    1,
  ]);
});

test("a run that began with an edit gives no future", async () => {
  const earlier = await played();
  earlier.engine.edit(() => {});
  expect((await rerun(earlier, await rules(1).read())).end).toBe(0);
});

test("a future that has never run is recorded as far as the new rules let it go", async () => {
  async function replayed(atTick5: (world: World) => void) {
    const game = rules(1, (world) => world.tick === 5 && atTick5(world));
    return replayRecording(saveRecording(await rerun(await played(), await game.read())), game);
  }
  const { engine, mismatch } = await replayed((world) => world.stop("lost"));
  expect([engine.tick, engine.outcome, mismatch]).toEqual([5, "lost", undefined]);
  await expect(replayed((world) => world.spawn("nothing"))).rejects.toThrow("failed at tick 5");
  await expect(replayed((world) => world.loadScene("b.json"))).rejects.toThrow(
    "tick 5 loads a scene that has not been read",
  );
});
