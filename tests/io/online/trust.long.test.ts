import { createEngine, hashWorld, Random, readPeerState, readScene, saveGame } from "tickloom";
import { describe, expect, test } from "vitest";
import { Reader, Writer } from "../../../io/online/wire/bytes.ts";
import { InputCodec } from "../../../io/online/wire/input-codec.ts";
import { readMessage, writeMessage } from "../../../io/online/wire/messages.ts";
import { readPacket, writePacket } from "../../../io/online/wire/packet.ts";
import { pack, unpack } from "../../../src/timeline/files/container.ts";
import { storedWorld } from "../../../src/timeline/files/schemas.ts";
import { gameHost, Tally } from "./game.ts";
import { fidget, Room } from "./support.ts";

const codec = new InputCodec(["jump", "move"]);
const presence = ({ engine }) => engine.input.players.map(({ isPresent }) => isPresent);

/** A packet that the first roster would accept, with `input` in one step. */
function packetWith(input, step = 500) {
  const steps = {
    step,
    end: step,
    known: 0,
    received: 0,
    heardKnown: 0,
    after: step - 1,
    last: step,
  };
  return writePacket({ epoch: 1, host: 1, time: 0, ...steps, entries: [[step, input]] }, codec);
}

const say = (values, more) => ({ commands: [{ name: "Say", values, ...more }] });
const nested = (levels) => JSON.parse(`${"[".repeat(levels)}${"]".repeat(levels)}`);

/** A copy in which a `share` of the numbers is wrong, the input's aside. */
function falsified(value, random, share) {
  if (typeof value === "number" && random.chance(share)) {
    const lies = [0, 1, 2, 3, value + 1, value + 700, value + 5000, 2 ** 31];
    return lies[random.integer(0, lies.length - 1)];
  }
  if (Array.isArray(value)) return value.map((item) => falsified(item, random, share));
  if (value?.constructor !== Object) return value;
  const { entries, ...rest } = value;
  const pairs = Object.entries(rest).map(([key, part]) => [key, falsified(part, random, share)]);
  return { entries, ...Object.fromEntries(pairs) };
}

describe("a malformed message ends that one connection", () => {
  test.each([
    ["nothing", new Uint8Array(), "cut short"],
    ["an unknown kind", Uint8Array.of(7), "no known kind"],
    ["a packet cut short", packetWith({ controls: { Space: 1 } }).slice(0, -1), "cut short"],
    ["another player's control", packetWith({ controls: { "2:Space": 1 } }), "another player's"],
    ["the engine's control", packetWith({ controls: { $started: 1 } }), "the engine's"],
    ["an endless level", packetWith({ controls: { PointerX: Infinity } }), "cannot be set"],
    [
      "an edit",
      packetWith({ commands: [{ name: "$Edit", values: {} }] }),
      "edits are not accepted",
    ],
    ["a deep command", packetWith(say({ words: nested(600) })), "nests deeper"],
    ["a long command", packetWith(say({ words: "a".repeat(70_000) })), "longer than 65536"],
    ["an unknown message", writeMessage({ type: "eval" }, codec), "no known shape"],
  ])("%s", async (_, bytes, reason) => {
    const room = await Room.playing({ players: 3 });
    const [first, second, third] = room.machines;
    third.transport.send(second.id, bytes, "reliable");
    await room.play(300);
    expect(second.session.dropped.get(third.id)).toContain(reason);
    expect([presence(first), presence(second)]).toEqual([
      [true, true, false],
      [true, true, false],
    ]);
    expect([first.session.status, second.session.status]).toEqual(["playing", "playing"]);
  });

  test("a flood", async () => {
    const room = await Room.playing();
    const [first, second] = room.machines;
    const padded = new Writer()
      .byte(0)
      .varint(1)
      .text(`{"type":"ask"${" ".repeat(900_000)}}`)
      .varint(0)
      .finish();
    for (let sent = 0; sent < 40; sent++) second.transport.send(first.id, padded, "reliable");
    await room.play(100);
    expect(first.session.dropped.get(second.id)).toContain("too many");
  });

  test("damaged bytes are read as a message or refused, and never stop a player", async () => {
    const random = new Random(1);
    for (let round = 0; round < 8; round++) {
      const room = new Room({ players: 3, latency: 10, session: { timeout: 300 }, seed: round });
      const damage = (transport) => {
        const send = (to, bytes, channel) => {
          const copy = bytes.slice();
          if (random.chance(0.04))
            copy[random.integer(0, copy.length - 1)] ^= 1 << random.integer(0, 7);
          transport.send(to, copy, channel);
        };
        return Object.create(transport, { send: { value: send } });
      };
      const honest = [await room.join(1), await room.join(2)];
      await room.join(3, { wrap: damage });
      await room.play(700, fidget(random));
      for (const { engine } of honest) expect(engine.status).toBe("running");
    }
  });

  test("well-formed messages with false numbers never make an engine fail", async () => {
    for (let seed = 0; seed < 9; seed++) {
      const random = new Random(seed);
      const room = new Room({ players: 3, latency: 10, session: { timeout: 300 }, seed });
      const lie = (transport) => {
        const send = (to, bytes, channel) => {
          const reader = new Reader(bytes);
          const told =
            bytes[0] === 0
              ? writeMessage(falsified(readMessage(reader, codec), random, 0.02), codec)
              : writePacket(falsified(readPacket(reader, codec), random, 0.001), codec);
          transport.send(to, told, channel);
        };
        return Object.create(transport, { send: { value: send } });
      };
      const liar = seed % 3 === 0 ? 3 : 1;
      for (const player of [1, 2, 3]) await room.join(player, player === liar ? { wrap: lie } : {});
      await room.play(400, fidget(random));
      await room.reload(room.machines[1]);
      await room.play(1000, fidget(random));
      for (const { engine } of room.machines) expect(engine.error).toBeUndefined();
    }
  });
});

describe("a peer speaks only for itself", () => {
  test("a spectator's input and hashes count for nothing", async () => {
    const room = await Room.playing({ session: { delay: 0 } });
    const spectator = await room.join(0);
    await room.play(300);
    for (const { id, engine } of room.machines.slice(0, 2)) {
      spectator.transport.send(id, packetWith(say({ words: "boo" }), engine.tick + 1), "reliable");
      spectator.transport.send(
        id,
        writeMessage({ type: "hash", step: 30, hash: "0".repeat(16) }, codec),
        "reliable",
      );
    }
    await room.expectAgreement();
    expect(room.machines[0].engine.world.read(Tally).said).toBe("");
  });

  test("a command cannot name its sender", () => {
    const input = codec.decode(new Reader(codec.encode(say({}, { player: 2 }))));
    expect(input).toEqual(say({}));
  });

  test("a player cannot unseat the host by saying so", async () => {
    let roster = { seats: [] };
    const spy = (transport) => {
      transport.listen({
        onMessage(_, bytes) {
          if (bytes[0] === 0) roster = readMessage(new Reader(bytes), codec).roster ?? roster;
        },
      });
      return transport;
    };
    const room = new Room({ players: 3 });
    const [, second, third] = [
      await room.join(1),
      await room.join(2),
      await room.join(3, { wrap: spy }),
    ];
    await room.play(300);
    const coup = {
      type: "reseat",
      formerHost: 1,
      roster: { ...roster, epoch: 2, host: 3, seats: [null, ...roster.seats.slice(1)] },
      stretches: [{ player: 1, after: 0, last: second.engine.tick + 2, entries: [] }],
    };
    third.transport.send(second.id, writeMessage(coup, codec), "reliable");
    await room.expectAgreement();
    expect(presence(second)).toEqual([true, true, true]);
  });

  test("another version of the protocol is refused with the reason", async () => {
    const room = new Room();
    const other = room.network.join({ player: 1 });
    const { session, id } = await room.join(2);
    await room.play(50);
    other.send(id, Uint8Array.of(0, 2, 255, 255), "reliable");
    await room.play(50);
    expect([session.status, session.reason]).toEqual([
      "refused",
      expect.stringContaining("1 and 2"),
    ]);
  });
});

describe("a snapshot loads no code", () => {
  async function openWith(change) {
    const imported = [];
    const host = { ...gameHost(), importModule: async (path) => imported.push(path) && {} };
    const engine = await createEngine("main.scene.json", { host });
    const { content, binary } = unpack("save", "", saveGame(engine), storedWorld);
    change(content.scene);
    const opening = readPeerState(
      pack("save", content, [binary]),
      await readScene("main.scene.json", host),
      {},
    );
    const result = await opening.then(hashWorld, ({ message }) => message);
    return { result, imported, hash: hashWorld(engine.world) };
  }

  test("its own copy of the scene is ignored", async () => {
    const { result, imported, hash } = await openWith(({ data }) => data.plugins.push("./tool.ts"));
    expect([result, imported]).toEqual([hash, []]);
  });

  test.each(["tool.ts", "../other.scene.ts", "/other.scene.json", "../(scene)"])(
    "it cannot name %s",
    async (path) => {
      const { result, imported } = await openWith((scene) => Object.assign(scene, { path }));
      expect([result, imported]).toEqual([
        expect.stringContaining("not one of this game's scenes"),
        [],
      ]);
    },
  );

  test("a scene that the rules built gets no new plugin", async () => {
    const { result, imported } = await openWith((scene) => {
      scene.path = "(scene)";
      scene.data.plugins.push("./tool.ts");
    });
    expect([result, imported]).toEqual([expect.stringContaining("loads no code"), []]);
  });
});

test("a packet comes back as it went, with every level exact", () => {
  const controls = {
    Space: 1,
    KeyA: 0,
    move: -1,
    GamepadLeftX: -0.25,
    PointerX: Math.fround(3.3),
    odd: 0.3,
  };
  const packet = {
    ...{
      epoch: 3,
      host: 200,
      wantsAnswer: true,
      time: 65_535,
      echo: 7,
      step: 100_000,
      end: 100_002,
    },
    ...{ known: 99_990, received: 99_991, heardKnown: -1, after: 99_980, last: 100_001 },
    entries: [
      [99_981, { controls }],
      [100_001, say({ words: "<b>é</b>" })],
    ],
  };
  expect(readPacket(new Reader(writePacket(packet, codec)), codec)).toEqual(packet);
});

test("version 1 of a packet keeps its bytes", () => {
  const bytes = packetWith({ controls: { GamepadLeftX: 0.5, jump: 1 } });
  expect([...bytes]).toMatchInlineSnapshot(`
    [
      128,
      1,
      1,
      0,
      0,
      244,
      3,
      0,
      231,
      7,
      231,
      7,
      231,
      7,
      1,
      0,
      1,
      4,
      9,
      192,
      43,
    ]
  `);
});
