import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveTag } from "../support/build-game.ts";
import { openChromium } from "./chromium.ts";
import { launchFirefox } from "./firefox.ts";
import { inOwnNetwork } from "./own-network.ts";
import { spyOn } from "./sites.ts";
import { openTab, type Tab } from "./webdriver.ts";

const PATIENTLY = { timeout: 60_000, interval: 50 };

let server: ChildProcess;
let site: Awaited<ReturnType<typeof serveTag>>;
let chromium: Tab;
let firefox: Tab;

async function serve() {
  server = spawn(process.execPath, ["apps/cli/from-source.js", "serve", "--port", "0"]);
  const [line] = await once(server.stdout, "data");
  const [url] = /ws:\S+\/rooms\//.exec(line);
  site = await serveTag(
    { online: { server: url, timeout: PATIENTLY.timeout } },
    spyOn("network-spy.ts"),
  );
}

const until = (tab: Tab, isSo: (argument) => unknown, argument?: unknown) =>
  expect.poll(() => tab.evaluate(isSo, argument), PATIENTLY).toBeTruthy();
const onBoth = <Result>(act: (tab: Tab) => Promise<Result>) =>
  Promise.all([chromium, firefox].map(act));
const untilStatus = (status: string) =>
  onBoth((tab) => until(tab, (status) => window.game?.lobby?.session?.status === status, status));

async function press(tab: Tab, text: string) {
  await until(tab, (text) => window.spy.middleOf(text), text);
  await tab.click(...(await tab.evaluate((text) => window.spy.middleOf(text), text)));
}

/** Both players tap a key, out of step, so that each mispredicts the other. */
async function play(taps: number) {
  await onBoth(async (tab) => {
    const [key, ticks] = tab === chromium ? ["a", 7] : ["d", 11];
    for (let half = 0; half < 2 * taps; half++) {
      await (half % 2 === 0 ? tab.keyDown(key) : tab.keyUp(key));
      const tick = await tab.evaluate(() => window.game.engine.tick);
      await until(tab, (tick) => window.game.engine.tick >= tick, tick + ticks);
    }
  });
}

const countsOf = () => onBoth((tab) => tab.evaluate(() => window.spy.counts()));

/** Plays for a while, and checks which way the inputs went, as the browsers' own sockets saw it. */
async function playOver(route: string) {
  await untilStatus("playing");
  const isDirect = () => window.spy.isDirect();
  if (route === "direct") await onBoth((tab) => until(tab, isDirect));
  await onBoth((tab) => tab.evaluate(() => window.spy.resetCounts()));
  await play(3);
  // A busy machine sends fewer inputs, and both ways just after a pause. So play goes on until there are enough.
  await expect
    .poll(async () => {
      await play(1);
      return countsOf();
    }, PATIENTLY)
    .toSatisfy((both) =>
      both.every((it) => it[route] > 20 && it[route] / (it.direct + it.relay) > 0.8),
    );
  if (route === "relay") expect((await countsOf()).map(({ direct }) => direct)).toEqual([0, 0]);
}

inOwnNetwork(import.meta.filename, () => {
  beforeAll(async () => {
    await Promise.all([
      serve(),
      openChromium().then((tab) => (chromium = tab)),
      openTab(launchFirefox).then((tab) => (firefox = tab)),
    ]);
  });

  afterAll(async () => {
    server?.kill();
    await Promise.all([site, chromium, firefox].map((it) => it?.close()));
  });

  test.for(["relay", "direct"])(
    "Chromium plays Firefox over the %s route, and they end on one hash after a reload",
    async (route) => {
      await chromium.goto(site.url + (route === "relay" ? "?relay" : ""));
      await press(chromium, "Play online");
      await press(chromium, "Open a room");
      await until(chromium, () => location.search.includes("room="));
      const link = await chromium.evaluate(() => location.href);
      await firefox.goto(link);
      await press(firefox, "Join");
      await playOver(route);

      await (route === "relay" ? chromium : firefox).goto(link);
      await playOver(route);
      if (route === "direct") {
        const channels = await onBoth((tab) => tab.evaluate(() => window.spy.channel()));
        expect(channels).toEqual(
          Array(2).fill({ ordered: false, maxRetransmits: 0, iceServers: [] }),
        );
        await firefox.evaluate(() => window.spy.breakDirectLink());
        await until(chromium, () => !window.spy.isDirect());
        await playOver("relay");
      }

      await firefox.keyDown("f");
      await untilStatus("ended");
      await firefox.keyUp("f");
      const [first, second] = await onBoth((tab) => tab.evaluate(() => window.spy.result()));
      expect([first.player, second.player]).toEqual([1, 2]);
      expect(second).toEqual({ ...first, player: 2 });
      expect(first).toMatchObject({ outcome: { by: 2 }, errors: [] });
      expect(first.places[0]).toBeLessThan(-130);
      expect(first.places[1]).toBeGreaterThan(130);
    },
  );
});
