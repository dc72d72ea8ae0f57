import fc from "fast-check";
import { createRelay } from "tickloom/io/relay";
import { expect, test } from "vitest";
import { FrameKind, PART_BYTES, randomCode, writeFrame } from "../../../io/rooms/protocol.ts";
import { helloOf, startRelay, until, useRelayClock } from "./support.ts";

const frame = (kind: number, line: number, length = 1) =>
  writeFrame(kind, line, new Uint8Array(length));

/** Ann and Bob are on lines 1 and 2, and the bare socket is member 3. */
async function matchWithStranger(options = {}) {
  const relay = await startRelay(options);
  const ann = await relay.join();
  const bob = await relay.join({ code: ann.code });
  const stranger = await relay.connect(ann.code);
  await stranger.greet();
  async function expectMatchToGoOn() {
    bob.room.send(1, new Uint8Array([7]), "reliable");
    await until(() => expect(ann.messages.at(-1)).toMatchObject({ from: 2, channel: "reliable" }));
    expect([...ann.sockets, ...bob.sockets]).toHaveLength(2);
  }
  return { ...relay, ann, bob, stranger, expectMatchToGoOn };
}

test.for<[string, string | Uint8Array]>([
  ["text that is no JSON", "{"],
  ["null", "null"],
  ["an unknown type", '{"type":"kick","id":1}'],
  ["a field too many", '{"type":"drop","id":1,"as":2}'],
  ["a second greeting", JSON.stringify(helloOf())],
  ["deep nesting", "[".repeat(8000) + "]".repeat(8000)],
  ["an empty frame", new Uint8Array()],
  ["half a header", new Uint8Array(3)],
  ["an unknown kind of frame", frame(9, 1)],
  ["an input that is too large", frame(FrameKind.unreliable, 1, 1201)],
  ["a frame that is too large", frame(FrameKind.part, 1, 2 ** 20)],
])("%s ends that one connection", async ([, message]) => {
  const { ann, stranger, expectMatchToGoOn } = await matchWithStranger();
  stranger.socket.send(message);
  stranger.socket.send(frame(FrameKind.unreliable, 1));
  await stranger.closed;
  await until(() => expect(ann.heard.at(-1)).toBe("leave 3"));
  await expectMatchToGoOn();
  expect(ann.messages).toHaveLength(1);
});

test("whatever stands in a greeting, the answer is a welcome or a refusal", async () => {
  const { connect, join } = await startRelay();
  const field = fc.constantFrom(...Object.keys(helloOf()), "__proto__", "player", "id");
  const changes = fc.dictionary(field, fc.jsonValue(), { minKeys: 1, maxKeys: 2 });
  for (const change of fc.sample(changes, { seed: 1, numRuns: 100 })) {
    const answer = await (await connect(randomCode())).greet(change);
    if (answer.type === "welcome") expect(answer.self.id).toBe(1);
    else expect(answer.type).toBe("refused");
  }
  expect((await join()).room.self.player).toBe(1);
});

test("another version of the protocol is named, and a lost seat is not replaced", async () => {
  const { connect, join } = await startRelay();
  const { code } = await join();
  const reasonFor = async (changes) => (await (await connect(code)).greet(changes)).reason;
  expect(await reasonFor({ version: 2, novelty: true })).toMatch(/version 2 .* version 1/);
  expect(await reasonFor({ intent: "return" })).toMatch("lost your seat");
});

test("nobody is told another's key, and no frame leaves its room", async () => {
  const { ann, stranger, connect, expectMatchToGoOn } = await matchWithStranger();
  expect(JSON.stringify(stranger.told)).not.toContain(ann.room.key);
  const outsider = await connect(randomCode());
  await outsider.greet();
  for (const line of [0, 1, 2, 3]) outsider.socket.send(frame(FrameKind.unreliable, line));
  outsider.socket.close();
  await outsider.closed;
  await expectMatchToGoOn();
  expect([ann.messages.length, stranger.frames, outsider.frames]).toEqual([1, [], []]);
});

test.for<[string, Uint8Array[]]>([
  ["a receipt for nothing", [frame(FrameKind.receipt, 1, 0)]],
  ["a short part", [frame(FrameKind.part, 1)]],
  ["a message with no end", Array(1025).fill(frame(FrameKind.part, 1, PART_BYTES))],
])("a peer who sends %s is dropped by its reader", async ([, frames]) => {
  const limits = { bytesPerSecond: 2 ** 30, backlog: 2 ** 26 };
  const { ann, stranger, expectMatchToGoOn } = await matchWithStranger({ limits });
  for (const bytes of frames) stranger.socket.send(bytes);
  await until(() => expect(stranger.told).toContainEqual({ type: "left", id: 1 }));
  expect(ann.heard.at(-1)).toBe("leave 3");
  await expectMatchToGoOn();
});

test.for(["send", "ping"])("a flood by %s ends its connection", async (method) => {
  useRelayClock();
  const { stranger, expectMatchToGoOn } = await matchWithStranger();
  for (let count = 0; count < 4000; count++) stranger.socket[method](frame(0, 99));
  await stranger.closed;
  expect(stranger.told.at(-1).reason).toBe("You sent more than 4000 messages in a second.");
  await expectMatchToGoOn();
});

test("bytes beyond the rate wait for a later second", async () => {
  const pass = useRelayClock();
  const { ann, stranger } = await matchWithStranger({ limits: { bytesPerSecond: 100_000 } });
  for (let count = 0; count < 40; count++) {
    stranger.socket.send(frame(FrameKind.lastPart, 1, PART_BYTES));
  }
  await new Promise((resolve) => setTimeout(resolve, 300));
  // What has been read from the socket already is still passed on.
  expect(ann.messages.length).toBeLessThan(20);
  for (let second = 0; second < 60 && ann.messages.length < 40; second++) await pass(1);
  await until(() => expect(ann.messages).toHaveLength(40));
});

test.for([{ backlog: 2 ** 20 }, { backlog: 2 ** 30, totalBacklog: 2 ** 20 }])(
  "a reader who never reads is cut off, and keeps the seat: %o",
  async (backlogs) => {
    const limits = { bytesPerSecond: 2 ** 30, messagesPerSecond: 2 ** 30, ...backlogs };
    const { ann, connect, relay, stranger } = await matchWithStranger({ limits });
    const writer = await connect(ann.code);
    await writer.greet();
    stranger.socket.pause();
    let most = 0;
    while (!ann.heard.includes("disconnect 3")) {
      await new Promise((sent) => writer.socket.send(frame(FrameKind.part, 3, PART_BYTES), sent));
      await new Promise(setImmediate);
      most = Math.max(most, relay.load.backlog);
    }
    expect(most).toBeGreaterThan(2 ** 19);
    expect(most).toBeLessThanOrEqual(2 ** 20);
    await until(() => expect(relay.load.backlog).toBe(0));
    expect(ann.room.peers.map(({ id }) => id)).toEqual([2, 3, 4]);
  },
);

test("a connection that never greets, or falls silent, is cut", async () => {
  const pass = useRelayClock();
  const { ann, connect, stranger, expectMatchToGoOn } = await matchWithStranger();
  const mute = await connect(randomCode());
  stranger.socket.pause();
  await pass(6);
  await mute.closed;
  expect(ann.room.isConnected(3)).toBe(true);
  await pass(7);
  await until(() => expect(ann.heard.at(-1)).toBe("disconnect 3"));
  await expectMatchToGoOn();
});

test("a wrong path, a foreign site and a connection too many are turned away", async () => {
  const origin = "https://example.com";
  const { connect, url } = await startRelay({ origins: [origin], limits: { connections: 1 } });
  await expect(connect("lobby", { origin })).rejects.toThrow("404");
  await expect(connect(randomCode(), { origin: "https://example.org" })).rejects.toThrow("403");
  await connect(randomCode(), { origin });
  await expect(connect(randomCode(), { origin })).rejects.toThrow("503");
  const health = await fetch(new URL("/health", url.replace("ws", "http")));
  expect(await health.json()).toEqual({ rooms: 0, connections: 1, backlog: 0 });
});

test("a site may be given with its slash, and a browser that opens the address is told what it is", async () => {
  const { connect, url } = await startRelay({ origins: ["https://Example.com/"] });
  await connect(randomCode(), { origin: "https://example.com" });
  const page = await fetch(url.replace("ws", "http"));
  expect([page.status, await page.text()]).toEqual([404, expect.stringContaining("no pages")]);
});

test("a limit that is missing keeps its default, and one that would never hold is refused", async () => {
  const { join } = await startRelay({ limits: { rooms: undefined } });
  expect((await join()).room.self.player).toBe(1);
  expect(() => createRelay({ limits: { connections: Number.NaN } })).toThrow("cannot be NaN");
  expect(() => createRelay({ limits: { members: 17 } })).toThrow("at most 16");
});

test("an option that the server would refuse is named before any connection", async () => {
  const { join, relay } = await startRelay();
  await expect(join({ game: "my game" })).rejects.toThrow(/"game" must be .* with no space/);
  await expect(join({ players: 0 })).rejects.toThrow('"players" must be a whole number from 1');
  await expect(join({ key: "mine" })).rejects.toThrow('"key" must be the key of an earlier room');
  expect(relay.load.connections).toBe(0);
});

test("no STUN or TURN server is named unless the host names one", async () => {
  const iceOf = async (options) =>
    (await (await (await startRelay(options)).connect(randomCode())).greet()).iceServers;
  const own = [{ urls: "stun:127.0.0.1:3478" }];
  expect(await iceOf({})).toEqual([]);
  expect(await iceOf({ iceServers: own })).toEqual(own);
  expect(await iceOf({ relayOnly: true })).toBeNull();
});
