import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { hashWorld, replayRecording } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { beforeAll, describe, expect, test } from "vitest";
import { serveTag, TAG } from "../support/build-game.ts";
import { useChromium } from "../support/chromium-pages.ts";
import { acceptInvitation, hold, openRoom, press, untilStatus } from "./online-support.ts";
import { tickOf, useBrowser } from "./support.ts";

describe("a built game for two", () => {
  const { newPage } = useChromium();
  const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const tab = (options = {}) => newPage({ viewport: { width: 640, height: 480 }, ...options });
  let site: string;
  beforeAll(async () => {
    // Or a page that a busy machine holds up would lose its seat.
    const server = await serveTag({ online: { timeout: 90_000 } });
    site = `${server.url}?relay`;
    return server.close;
  });

  async function match(guest?: Page, hostsOptions = {}) {
    const [ann, bob] = [await tab(), guest ?? (await tab())];
    await ann.goto(site);
    await ann.waitForFunction(() => window.game?.lobby);
    await ann.evaluate((it) => void Object.assign(window.game.lobby.options, it), hostsOptions);
    const link = await openRoom(ann, "Ann");
    await acceptInvitation(bob, link, "<b>Bob</b>");
    await Promise.all([ann, bob].map((page) => untilStatus(page, "playing")));
    return { ann, bob, link };
  }

  async function download(page: Page, button: string) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  const hashOf = (page: Page) => page.evaluate(() => window.game.lobby.session.confirmedHash());
  const seatOf = (page: Page) => page.evaluate(() => window.game.engine.onlinePlayer);
  /** `page.url()` hears of a change some time after the page has made it. */
  const addressOf = (page: Page) => page.evaluate(() => location.href);

  test("is played by a link, watched, reloaded, saved and played again", async () => {
    const { ann, bob, link } = await match();
    expect(link).toMatch(/[?&]room=[0-9a-f]{32}$/);
    await Promise.all([hold(ann, "a", 20), hold(bob, "d", 20)]);

    const cy = await tab(PHONE);
    await acceptInvitation(cy, link, "Cy");
    await untilStatus(cy, "watching");
    await press(cy, /^Watching/);
    await expect
      .poll(() => cy.locator("bdi").allTextContents())
      .toEqual(["Ann", "<b>Bob</b>", "Cy"]);
    const fits = (panel) => panel.scrollWidth <= panel.clientWidth;
    expect(await cy.getByRole("dialog").evaluate(fits)).toBe(true);

    await bob.reload();
    await untilStatus(bob, "playing");
    expect(await Promise.all([ann, bob, cy].map(seatOf))).toEqual([1, 2, 0]);
    await hold(bob, "d", 10);
    await bob.keyboard.press("f");
    await Promise.all([ann, bob, cy].map((page) => untilStatus(page, "ended")));
    const hash = await hashOf(ann);
    expect([await hashOf(bob), await hashOf(cy)]).toEqual([hash, hash]);

    await press(ann, "Match over");
    const { bytes } = await download(ann, "Save match");
    const host = { ...nodeHost, importModule: (path) => import(`${TAG.root}/${path}`) };
    const { world } = (await replayRecording(bytes, { host })).engine;
    expect(hashWorld(world)).toBe(hash);

    await press(ann, "Play again");
    await untilStatus(ann, "lobby");
    await bob.getByRole("button", { name: "Match over" }).waitFor();
    // As a view's own button would.
    await bob.evaluate(() => window.game.restart());
    await Promise.all([ann, bob].map((page) => untilStatus(page, "playing")));
    const [annsAddress, bobsAddress] = await Promise.all([ann, bob].map(addressOf));
    expect(bobsAddress).toBe(annsAddress);
    expect(annsAddress).not.toBe(link);

    await press(bob, /^Player 2/);
    // The news shows for only a few seconds.
    await Promise.all([ann.getByText("<b>Bob</b> has left").waitFor(), press(bob, "Leave")]);
    await expect.poll(() => seatOf(bob)).toBeUndefined();
    expect(new URL(await addressOf(bob)).searchParams.has("room")).toBe(false);
  });

  test("gives a spectator the seat of a player who leaves", async () => {
    const { ann, bob, link } = await match();
    await press(bob, /^Player 2/);
    await press(bob, "Leave");
    await acceptInvitation(bob, link, "Bob", "Just watch");
    await press(bob, /^Watching/);
    await press(bob, "Take a seat");
    await untilStatus(bob, "playing");
    expect([await seatOf(ann), await seatOf(bob)]).toEqual([1, 2]);
  });

  test("tells both ends of a dropped link, and goes on when it is back", async () => {
    const guest = await tab();
    await guest.addInitScript(() => {
      window.WebSocket = class extends WebSocket {
        constructor(url: URL) {
          super(url);
          window.socket = this;
          if (window.isDown) this.close();
        }
      };
    });
    const { ann, bob } = await match(guest);
    await bob.evaluate(() => {
      window.isDown = true;
      window.socket.close();
    });
    await bob.getByText("Your connection is lost. Reconnecting…").waitFor();
    await ann.getByText("Waiting for <b>Bob</b> to reconnect…").waitFor();
    await bob.evaluate(() => void Object.assign(window, { isDown: false }));
    await Promise.all(
      [ann, bob].map((page) => page.getByText(/reconnect/i).waitFor({ state: "hidden" })),
    );
    await untilStatus(bob, "playing");
    await hold(bob, "d", 10);
    await bob.keyboard.press("f");
    await Promise.all([ann, bob].map((page) => untilStatus(page, "ended")));
    expect(await hashOf(bob)).toBe(await hashOf(ann));
  });

  test("goes on with a hidden tab, and without a frozen one, which then comes back", async () => {
    const { ann, bob } = await match(undefined, { timeout: 1500 });
    // A driven page is never hidden, so this does to it what the browser would.
    await bob.evaluate(() => {
      const { setTimeout } = window;
      window.requestAnimationFrame = () => 0;
      window.setTimeout = (call, ms = 0) => setTimeout(call, Math.max(ms, 1000));
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    const untilBobHasPlayed = async (ticks: number) => {
      const goal = ticks + (await tickOf(ann));
      const isThere = (goal: number) => {
        const { player, confirmedTick } = window.game.lobby.session;
        return player === 2 && confirmedTick >= goal;
      };
      await expect.poll(() => bob.evaluate(isThere, goal)).toBe(true);
    };
    await untilBobHasPlayed(60);

    const debuggerOfBob = await bob.context().newCDPSession(bob);
    await debuggerOfBob.send("Debugger.enable");
    await debuggerOfBob.send("Debugger.pause");
    await ann.waitForFunction(() => !window.game.engine.input.player(2).isPresent);
    await hold(ann, "a", 30);
    await debuggerOfBob.send("Debugger.disable");
    await untilBobHasPlayed(30);

    await ann.keyboard.press("f");
    await untilStatus(ann, "ended");
    await expect.poll(() => hashOf(bob)).toBe(await hashOf(ann));
  });

  test("names the tick at which the games part, and offers each player a recording", async () => {
    const { ann, bob } = await match();
    await bob.evaluate(() => Object.assign(globalThis, { cheat: 1 }));
    for (const [index, page] of [ann, bob].entries()) {
      const notice = page.getByRole("dialog", { name: "The games no longer agree" });
      expect(await notice.getByRole("alert").textContent()).toMatch(/tick \d+/);
      const { name, bytes } = await download(page, "Save recording");
      expect(name).toMatch(`player-${index + 1}.recording`);
      expect(bytes.length).toBeGreaterThan(100);
    }
  });

  test("refuses another version, a closed room, a foreign scene and a wrong option, with the reason", async () => {
    const [ann, bob] = [await tab(), await tab()];
    await ann.goto(site);
    const link = await openRoom(ann);
    await bob.route(/\.js$/, async (route) => {
      const code = await (await route.fetch()).text();
      const body = code.replace(/\d+\.\d+\.\d+-[0-9a-f]{20}/, "0.0.1-old");
      await route.fulfill({ body, contentType: "text/javascript" });
    });
    const reasonFor = async (link: string) => {
      await acceptInvitation(bob, link);
      return bob.getByRole("dialog").getByRole("alert").textContent();
    };
    expect(await reasonFor(link)).toMatch(/different game.* you have 0\.0\.1-old/);
    expect(await reasonFor(`${link}&scene=rules.ts`)).toMatch("no such scene");
    await bob.unroute(/\.js$/);
    await bob.goto(link);
    await bob.getByLabel("Your name").waitFor();
    await bob.evaluate(() => void Object.assign(window.game.lobby.options, { startWith: 3 }));
    await ann.evaluate(() => {
      window.game.lobby.room.listen({ onLeave: () => Object.assign(window, { isSeatFree: true }) });
    });
    await press(bob, "Join");
    await bob.getByText('"startWith" is a whole number from 1 to 2').waitFor();
    await ann.waitForFunction(() => window.isSeatFree);
    await press(ann, "Leave");
    expect(await reasonFor(link)).toMatch("This room has closed");
    await press(bob, "Play offline");
    await bob.getByRole("button", { name: "Play online" }).waitFor();
  });
});

describe("the workbench", () => {
  const open = useBrowser();

  test("adds lag to a match of football, and shows names, ping and rollbacks", async () => {
    const ann = await open("/?demo=football-friendly&relay&tools=network");
    const link = await openRoom(ann, "<i>Ann</i>");
    const bob = await open("/?demo=football-friendly&paused", {
      viewport: { width: 480, height: 480 },
    });
    await acceptInvitation(bob, link.replace("&tools=network", ""));
    await untilStatus(bob, "lobby");
    await bob.getByText("Free seat").first().waitFor();
    const bottomOf = (part) => part.evaluate((it) => it.getBoundingClientRect().bottom);
    const leave = bob.getByRole("button", { name: "Leave" });
    expect(await bottomOf(leave)).toBeLessThan(await bottomOf(bob.getByRole("dialog")));
    await press(ann, "Start now");
    await Promise.all([ann, bob].map((page) => untilStatus(page, "playing")));
    await expect
      .poll(() => bob.locator(".sides .tag").allTextContents())
      .toEqual(["P1 <i>Ann</i>", "P2 (you)"]);
    await expect.poll(() => ann.getByRole("button", { name: "Pause" }).isDisabled()).toBe(true);
    await ann.getByLabel("Latency").fill("200");
    const ping = ann.locator(".wb-gauge", { hasText: "Ping" }).locator("b");
    await expect.poll(async () => parseFloat(await ping.textContent())).toBeGreaterThan(380);
    await hold(bob, "d", 5);
    await ann.getByText(/^[1-9]\d* rollbacks so far/).waitFor();
  });

  test("fetches nothing of online play for a game of one player", async () => {
    const fetchedBy = async (demo: string, isReady: () => unknown) => {
      const page = await open(`/?demo=${demo}`);
      await page.waitForFunction(isReady);
      const urls = await page.evaluate(() =>
        performance.getEntriesByType("resource").map(({ name }) => name),
      );
      const scripts = urls.filter((url) => url.endsWith(".js"));
      const code = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
      return code.some((text) => /RTCPeerConnection|rerunTicks/.test(text));
    };
    expect(await fetchedBy("pingpong", () => window.game?.engine.tick > 10)).toBe(false);
    expect(await fetchedBy("football-friendly", () => window.game?.lobby)).toBe(true);
  });
});
