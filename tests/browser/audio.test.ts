import { expect, test } from "vitest";
import type {} from "./audio-page.ts";
import { useBrowser } from "./support.ts";

const open = useBrowser();

const RAMP_SECONDS = 50;
/** Long enough to be caught however slowly the machine runs. */
const tone = (pitch: number, more = {}) => ({ wave: "sine", pitch, duration: 20, ...more });

/** A WAV file whose level rises steadily from 0 to 1, so that a sample tells the playhead. */
function rampFile() {
  const rate = 3000;
  const samples = Float32Array.from({ length: RAMP_SECONDS * rate }, (_, at) => at / rate);
  const data = Buffer.from(samples.map((seconds) => seconds / RAMP_SECONDS).buffer);
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  header.writeUInt32LE(36 + data.length, 4);
  const floatMono = 0x1_0003;
  const fourBytesOf32Bits = 0x20_0004;
  [16, floatMono, rate, 4 * rate, fourBytesOf32Bits].forEach((word, index) => {
    header.writeUInt32LE(word, 16 + 4 * index);
  });
  header.writeUInt32LE(data.length, 40);
  return Buffer.concat([header, data]);
}

async function begin(keys: object) {
  const page = await open("/tests/browser/audio.html", { allowErrors: /404/ });
  const fetched: string[] = [];
  await page.route("**/assets/**", (route) => {
    const { pathname } = new URL(route.request().url());
    fetched.push(pathname);
    if (pathname.endsWith("gone.wav")) return route.fulfill({ status: 404 });
    return route.fulfill({ body: pathname.endsWith("ramp.wav") ? rampFile() : "not a sound" });
  });
  await page.waitForFunction(() => window.beginAudio !== undefined);
  await page.evaluate(async (keys) => {
    window.rig = await window.beginAudio(keys);
  }, keys);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.rig.context()?.state !== "suspended");
  return { page, fetched };
}

const near = (value: number, slack: number) =>
  expect.toSatisfy((found: number) => Math.abs(found - value) <= slack, `${value} ± ${slack}`);

test("an event plays the tone that its fields choose, at its volume, until muted", async () => {
  const { page } = await begin({
    sounds: {
      Beeped: [
        tone(3000, { when: { kind: 0 } }),
        tone(500, { when: { kind: 1 }, volume: 2, transposeBy: "rise" }),
      ],
    },
  });
  const [before, full, half, muted] = await page.evaluate(async () => {
    const { audio, beep, listen } = window.rig;
    const found = [await listen()];
    beep({ kind: 1, rise: 12 });
    found.push(await listen());
    audio.volume = 0.5;
    found.push(await listen());
    audio.muted = true;
    return [...found, await listen()];
  });
  expect(before.peak).toBe(0);
  expect(full).toMatchObject({ hertz: near(1000, 25), peak: near(0.47, 0.04) });
  expect(half.peak).toEqual(near(0.225, 0.03));
  expect(muted.peak).toBe(0);
});

test("after the browser suspends sound, a tap or a key resumes it, with no backlog", async () => {
  const { page } = await begin({ sounds: { Beeped: tone(500) } });
  for (const gesture of [() => page.mouse.click(9, 9), () => page.keyboard.press("KeyA")]) {
    await page.evaluate(async () => {
      await window.rig.context().suspend();
      window.rig.beep();
    });
    await gesture();
    await page.waitForFunction(() => window.rig.context().state === "running");
    expect((await page.evaluate(() => window.rig.listen())).peak).toBe(0);
  }
  await page.evaluate(() => window.rig.beep());
  expect((await page.evaluate(() => window.rig.listen())).peak).toBeGreaterThan(0.2);
});

test("a gamepad's press resumes sound", async () => {
  const { page } = await begin({ sounds: { Beeped: tone(500) } });
  const [atRest, pressed] = await page.evaluate(async () => {
    const { context, engine, beep, listen } = window.rig;
    const button = { value: 0 };
    navigator.getGamepads = () => [null, { buttons: [button] } as unknown as Gamepad];
    await context().suspend();
    engine.step();
    await new Promise((done) => setTimeout(done, 100));
    const atRest = context().state;
    button.value = 1;
    engine.step();
    await new Promise((done) => context().addEventListener("statechange", done));
    beep();
    return [atRest, (await listen()).peak];
  });
  expect(atRest).toBe("suspended");
  expect(pressed).toBeGreaterThan(0.2);
});

test("of several formats, the first that decodes is played, and no more are fetched", async () => {
  const { page, fetched } = await begin({
    music: { file: ["text.ogg", "ramp.wav", "spare.mp3"] },
    sounds: { Beeped: { file: ["bad.ogg", "gone.wav"] } },
  });
  const { errors, last } = await page.evaluate(async () => {
    await window.rig.engine.advance(1);
    return { errors: window.rig.errors, ...(await window.rig.listen()) };
  });
  expect(fetched).not.toContain("/assets/spare.mp3");
  expect(errors).toEqual([
    expect.stringMatching(/"bad.ogg": .*cannot decode.*\n.*"gone.wav": .*404/),
  ]);
  expect(last).toBeGreaterThan(0);
});

test("a flood of events starts one voice, and voices never pile up past 32", async () => {
  const many = Array.from({ length: 40 }, (_, at) => ({
    file: `${at}/ramp.wav`,
    when: { kind: 1 },
  }));
  const { page } = await begin({
    sounds: { Beeped: [tone(500, { when: { kind: 0 }, volume: 0 }), ...many] },
  });
  const { starts, voices } = await page.evaluate(async () => {
    const { beep, heard, listen, context } = window.rig;
    beep({}, 100_000);
    const starts = heard.starts;
    beep({ kind: 1 });
    const began = context().currentTime;
    const { last, clock } = await listen(2);
    return { starts, voices: last / (clock - began) };
  });
  expect(starts).toBe(1);
  expect(voices * RAMP_SECONDS).toEqual(near(32, 3));
});

test("files load once across scenes, and one that fails is named once", async () => {
  const keys = { sounds: { Beeped: ["ramp.wav", "gone.wav", "text.wav"] }, music: "./ramp.wav" };
  const { page, fetched } = await begin(keys);
  const { errors, last } = await page.evaluate(async (keys) => {
    await window.rig.load(keys);
    await window.rig.audio.loaded();
    return { errors: window.rig.errors.sort(), ...(await window.rig.listen()) };
  }, keys);
  expect(fetched.sort()).toEqual(["/assets/gone.wav", "/assets/ramp.wav", "/assets/text.wav"]);
  expect(errors).toEqual([
    'Cannot play the sound "gone.wav": the server answered 404.',
    expect.stringMatching(/^Cannot play the sound "text.wav": .*decode/),
  ]);
  expect(last).toBeGreaterThan(0);
});

test("seeks and backward play are silent, and the replayed tick is heard again", async () => {
  const { page } = await begin({ sounds: { Beeped: tone(500) } });
  const peaks = await page.evaluate(async () => {
    const { engine, timeline, beepAfter, listen } = window.rig;
    const after = async (action: () => unknown) => {
      action();
      return (await listen()).peak > 0;
    };
    beepAfter(5);
    return {
      live: await after(() => engine.step(10)),
      back: await after(() => timeline.seek(0)),
      forward: await after(() => timeline.seek(10)),
      reversed: await after(() => {
        engine.timeScale = -1;
        for (let now = 0; now < 300; now += 16) engine.frame(now);
      }),
      tick: engine.tick,
      replayed: await after(() => engine.step(10)),
    };
  });
  expect(peaks).toEqual({
    live: true,
    back: false,
    forward: false,
    reversed: false,
    tick: 0,
    replayed: true,
  });
});

test("music keeps its place through a pause, and moves with a seek", async () => {
  const { page } = await begin({ music: "ramp.wav" });
  const { playing, paused, resumed, seeking, ahead, behind } = await page.evaluate(async () => {
    const { engine, timeline, listen } = window.rig;
    const after = async (action: () => unknown, seconds?: number) => {
      action();
      engine.step();
      return (await listen(seconds)).last;
    };
    return {
      playing: await after(() => engine.step(1800), 1),
      paused: await after(() => (engine.paused = true), 1),
      resumed: await after(() => (engine.paused = false)),
      seeking: await after(() => timeline.seek(0)),
      ahead: await after(() => {
        timeline.seek(1800);
        engine.step();
      }),
      behind: await after(() => {
        timeline.seek(600);
        engine.step();
      }),
    };
  });
  expect([paused, seeking]).toEqual([0, 0]);
  expect(playing * RAMP_SECONDS).toBeGreaterThan(0.9);
  expect((resumed - playing) * RAMP_SECONDS).toEqual(near(0.5, 0.45));
  expect(ahead * RAMP_SECONDS).toEqual(near(30.5, 0.5));
  expect((ahead - behind) * RAMP_SECONDS).toEqual(near(19.5, 0.6));
});

test("music plays on into a scene that shares it, and gives way in one that does not", async () => {
  const { page } = await begin({ music: "ramp.wav", sounds: { Beeped: tone(2000) } });
  const { starts, farewell, other, none } = await page.evaluate(async (next) => {
    const { engine, heard, listen, load, timeline } = window.rig;
    engine.step();
    await load({ music: "ramp.wav" }, true);
    const starts = heard.starts;
    const farewell = await listen();
    timeline.stepBack();
    await load({ music: next });
    engine.step();
    const other = await listen();
    await load({});
    return { starts, farewell, other, none: await listen() };
  }, tone(700));
  // The music's one start, and the effect of the event with which the first scene ended.
  expect(starts).toBe(2);
  expect(farewell.hertz).toEqual(near(2000, 25));
  expect(other.hertz).toEqual(near(700, 25));
  expect(none.peak).toBe(0);
});

test("music loops, follows the resource that it names, and ends with the engine", async () => {
  const { page } = await begin({ music: tone(700, { duration: 0.02, when: { "Mood.level": 1 } }) });
  const { calm, looping, stopped, state } = await page.evaluate(async () => {
    const { audio, context, engine, listen, setMood } = window.rig;
    engine.step();
    const calm = await listen();
    setMood(1);
    engine.step();
    const looping = await listen(0.3);
    engine.stop();
    const stopped = await listen();
    audio.dispose();
    while (context().state === "running") await new Promise((done) => setTimeout(done, 5));
    return { calm, looping, stopped, state: context().state };
  });
  expect([calm.peak, stopped.peak, state]).toEqual([0, 0, "closed"]);
  expect(looping.peak).toBeGreaterThan(0.2);
});

test("a scene without sound opens no audio device", async () => {
  const { page } = await begin({});
  expect(await page.evaluate(() => window.rig.context())).toBeUndefined();
});
