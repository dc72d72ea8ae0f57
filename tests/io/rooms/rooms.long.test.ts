import { randomBytes } from "node:crypto";
import { joinRoom } from "tickloom/io/rooms";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { MAX_MESSAGE_BYTES } from "../../../io/online/transport.ts";
import { listenForRooms } from "../../../io/relay/listen.ts";
import { randomCode } from "../../../io/rooms/protocol.ts";
import { startRelay, until, useRelayClock } from "./support.ts";

const bytes = (...values: number[]) => new Uint8Array(values);

async function twoInARoom(options = {}) {
  const relay = await startRelay(options);
  const ann = await relay.join({ name: "Ann" });
  const bob = await relay.join({ name: "Bob", code: ann.code });
  await until(() => expect(ann.heard.splice(0, 1)).toEqual(["connect 2"]));
  return { ...relay, ann, bob, code: ann.code };
}

test("seats go in order of arrival, and whoever finds none or wants none watches", async () => {
  const { join } = await startRelay();
  const { code, room } = await join({ name: "Ann" });
  await join({ code, name: "Sam", spectate: true });
  await join({ code, name: "Bob" });
  const late = await join({ code, name: "Cy" });
  expect(code).toMatch(/^[0-9a-f]{32}$/);
  expect((await join()).code).not.toBe(code);
  expect([...late.room.peers, late.room.self]).toEqual([
    { id: 1, player: 1, name: "Ann" },
    { id: 2, player: 0, name: "Sam" },
    { id: 3, player: 2, name: "Bob" },
    { id: 4, player: 0, name: "Cy" },
  ]);
  await until(() => expect(room.peers.map(({ id }) => id)).toEqual([2, 3, 4]));
});

test("a message reaches the one peer that it is for, as a copy, under its sender's name", async () => {
  const { ann, bob, code, join } = await twoInARoom();
  const cy = await join({ code });
  const message = bytes(1, 2, 3);
  bob.room.send(1, message, "unreliable");
  bob.room.send(1, message, "reliable");
  bob.room.send(1, bytes(), "reliable");
  message.fill(9);
  await until(() => expect(ann.messages).toHaveLength(3));
  expect(ann.messages).toEqual([
    { from: 2, bytes: bytes(1, 2, 3), channel: "unreliable" },
    { from: 2, bytes: bytes(1, 2, 3), channel: "reliable" },
    { from: 2, bytes: bytes(), channel: "reliable" },
  ]);
  expect(cy.messages).toEqual([]);
  expect(() => bob.room.send(1, new Uint8Array(1201), "unreliable")).toThrow("takes 1200 bytes");
});

test("the largest message reaches a reader who stalls, and inputs overtake it", async () => {
  const { ann, bob, relay } = await twoInARoom({ limits: { bytesPerSecond: 2 ** 30 } });
  const snapshot = randomBytes(MAX_MESSAGE_BYTES.reliable);
  bob.sockets[0].pause();
  ann.room.send(2, snapshot, "reliable");
  ann.room.send(2, bytes(2), "reliable");
  ann.room.send(2, bytes(1), "unreliable");
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(relay.load.backlog).toBeLessThan(200_000);
  bob.sockets[0].resume();
  await until(() => expect(bob.messages.length).toBe(3));
  const [input, whole, next] = bob.messages.map(({ bytes }) => bytes);
  expect([input, snapshot.equals(whole), next]).toEqual([bytes(1), true, bytes(2)]);
  expect([...ann.heard, ...bob.heard]).toEqual([]);
});

test("a dropped link comes back by itself, and nothing sent before it arrives after it", async () => {
  const { ann, bob } = await twoInARoom();
  // Ann has yet to hear of it, so she still writes to the old line.
  ann.sockets[0].pause();
  bob.sockets[0].terminate();
  await until(() => expect(bob.heard).toEqual(["disconnect 1", "connect 1"]));
  ann.room.send(2, bytes(1), "reliable");
  ann.sockets[0].resume();
  await until(() => expect(ann.heard).toEqual(["disconnect 2", "connect 2"]));
  ann.room.send(2, bytes(2), "reliable");
  await until(() => expect(bob.messages.map((it) => it.bytes)).toEqual([bytes(2)]));
  expect(bob.room.self).toEqual({ id: 2, player: 2, name: "Bob" });
});

test("a link that falls silent is given up and made anew", async () => {
  const pass = useRelayClock();
  const { bob } = await twoInARoom();
  bob.sockets[0].pause();
  await pass(16);
  await until(() => expect(bob.heard).toEqual(["disconnect 1", "connect 1"]));
  bob.sockets[0].terminate();
});

test("a member waits for a server that has gone, and learns that the room went with it", async () => {
  const first = await listenForRooms({ host: "127.0.0.1", port: 0 });
  const room = await joinRoom({ server: first.url, game: "pong", players: 2, WebSocket });
  const reason = new Promise((onClose) => room.listen({ onClose }));
  await first.close();
  await until(() => expect(room.isOnline).toBe(false));
  await startRelay({ port: Number(new URL(first.url).port) });
  expect(await reason).toMatch("This room has closed");
});

test("a seat outlasts a reload, and only its key gets it back", async () => {
  const { ann, bob, code, join } = await twoInARoom();
  bob.room.suspend();
  await until(() => expect(ann.room.isConnected(2)).toBe(false));
  expect((await join({ code, name: "Bob" })).room.self.player).toBe(0);
  expect((await join({ code, key: bob.room.key })).room.self).toEqual(bob.room.self);
});

test("a copy of a tab takes the seat, and the first is told", async () => {
  const { ann, bob, code, join } = await twoInARoom();
  await join({ code, key: bob.room.key });
  await until(() => expect(bob.heard.at(-1)).toBe("Your seat has moved to another tab."));
  await until(() => expect(ann.heard).toEqual(["disconnect 2", "connect 2"]));
});

test("leaving frees the seat, but not the id", async () => {
  const { ann, bob, code, join } = await twoInARoom();
  bob.room.close();
  await until(() => expect(ann.heard).toEqual(["disconnect 2", "leave 2"]));
  expect((await join({ code })).room.self).toMatchObject({ id: 3, player: 2 });
  expect(bob.heard).toEqual([]);
});

test("a seat is kept for a while, and for longer while nobody is waiting", async () => {
  const pass = useRelayClock();
  const limits = { seatSeconds: 3, desertedSeconds: 8 };
  const { ann, bob, code, join, relay } = await twoInARoom({ limits });
  bob.room.suspend();
  await until(() => expect(ann.heard).toEqual(["disconnect 2"]));
  await pass(3);
  expect(ann.room.peers).toHaveLength(1);
  await pass(1);
  await until(() => expect(ann.heard.at(-1)).toBe("leave 2"));

  ann.room.suspend();
  await until(() => expect(relay.load.connections).toBe(0));
  await pass(8);
  const back = await join({ code, key: ann.room.key });
  expect(back.room.self.id).toBe(1);
  back.room.suspend();
  await until(() => expect(relay.load.connections).toBe(0));
  await pass(9);
  expect(relay.load.rooms).toBe(0);
  await expect(join({ code })).rejects.toThrow("This room has closed");
});

test("two who drop each other stay apart, through a reconnection too, and keep the rest", async () => {
  const { ann, bob, code, join } = await twoInARoom();
  const cy = await join({ code });
  await until(() => expect(bob.heard.splice(0)).toEqual(["connect 3"]));
  bob.room.drop(1);
  expect(bob.heard).toEqual([]);
  await until(() => expect(ann.heard.at(-1)).toBe("leave 2"));
  expect(bob.heard).toEqual(["disconnect 1", "leave 1"]);
  expect((await join({ code, key: ann.room.key })).room.peers).toEqual([cy.room.self]);
  expect(cy.room.peers).toHaveLength(2);
});

test("the door gives its reasons", async () => {
  const { join } = await startRelay({ limits: { members: 2, rooms: 1 } });
  const { code } = await join({ game: "0.1.0-aaaa" });
  await expect(join({ code, game: "0.2.0-bbbb" })).rejects.toThrow(
    "This room is playing a different game, or another version of this one. The room has 0.1.0-aaaa for 2 players, and you have 0.2.0-bbbb for 2.",
  );
  await expect(join({ code, game: "0.1.0-aaaa", players: 3 })).rejects.toThrow("different game");
  await join({ code, game: "0.1.0-aaaa" });
  await expect(join({ code, game: "0.1.0-aaaa" })).rejects.toThrow("This room is full");
  await expect(join({ code: randomCode() })).rejects.toThrow("This room has closed");
  await expect(join({ code: code.slice(1) })).rejects.toThrow("This link is not whole");
  await expect(join()).rejects.toThrow("no room to spare");
});

test("a page that the server turns away is told where it tried", async () => {
  const { url } = await startRelay({ origins: ["https://example.com"] });
  const server = url.replace("ws", "http").slice(0, -1);
  await expect(joinRoom({ server, game: "pong", players: 2, WebSocket })).rejects.toThrow(
    `The server of rooms at ${url} does not answer, or turns this page away.`,
  );
});

test("a deserted room makes way when the server is full", async () => {
  const { join, relay } = await startRelay({ limits: { rooms: 2 } });
  const [busy, deserted] = [await join(), await join()];
  deserted.room.suspend();
  await until(() => expect(relay.load.connections).toBe(1));
  await join();
  await expect(join({ code: deserted.code })).rejects.toThrow("This room has closed");
  expect((await join({ code: busy.code })).room.self.player).toBe(2);
});

test("a name is cut short and loses its control characters, and is otherwise as typed", async () => {
  const { join } = await startRelay();
  const nameOf = async (name: string) => (await join({ name })).room.self.name;
  expect(await nameOf("<img src=x> & Zoë 👩‍🚀")).toBe("<img src=x> & Zoë 👩‍🚀");
  expect(await nameOf(" A\u202En\nn\0 ")).toBe("Ann");
  expect(await nameOf("x".repeat(1000))).toBe("x".repeat(32));
});
