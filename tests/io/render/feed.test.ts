import fc from "fast-check";
import { expect, test } from "vitest";
import { Members } from "../../../io/render/feed/members.ts";
import { Mirror, ROW_WORDS } from "../../../io/render/feed/mirror.ts";
import { Order } from "../../../io/render/feed/order.ts";

const IDS = 3 * ROW_WORDS;
const anyId = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: IDS - 1 }));
const change = fc.record({
  id: anyId,
  lives: fc.boolean(),
  layer: fc.integer({ min: -2, max: 2 }),
});

test("through any churn, the order, the newcomers and a mirror match the world", () => {
  const frames = fc.array(fc.array(fc.tuple(change, fc.boolean()), { maxLength: 8 }), {
    maxLength: 12,
  });
  const property = fc.property(frames, (frames) => {
    const [members, order, mirror] = [new Members(IDS), new Order(IDS), new Mirror()];
    const serials = new Uint32Array(IDS);
    const layers = new Int16Array(IDS);
    const sent = new Int32Array(IDS);
    const living = new Set<number>();
    let spawned = 0;
    for (const changes of frames) {
      const newest = spawned;
      for (const [{ id, lives, layer }, keepsOwner] of changes) {
        layers[id] = layer;
        if (keepsOwner) continue;
        serials[id] = lives ? ++spawned : 0;
        living[lives ? "add" : "delete"](id);
      }
      const ids = Uint32Array.from(living).sort();
      members.update(ids, serials);
      if (ids.length === 0) continue;
      order.followLayers(members, layers);
      order.update(members, layers);
      mirror.follow(layers, members.spans);
      for (const row of mirror.staleRows) {
        sent.set(mirror.words.subarray(row * ROW_WORDS, (row + 1) * ROW_WORDS), row * ROW_WORDS);
      }
      mirror.staleRows.clear();

      const drawn = order.batches.flatMap(({ layer, start, count }) =>
        Array.from({ length: count }, (_, index) => {
          const place = start + index;
          return [layer, place + (order.offsets.constant ?? order.offsets.words[place])];
        }),
      );
      expect(drawn).toEqual([...ids].map((id) => [layers[id], id]).sort(([a], [b]) => a - b));
      for (const id of ids) {
        expect(members.newcomers?.[id] === 1).toBe(serials[id] > newest);
        const word = mirror.constant ?? sent[id >> 1];
        expect(id % 2 ? word >> 16 : (word << 16) >> 16).toBe(layers[id]);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("one changed value marks one row, and a column of one value is not copied", () => {
  const column = new Float32Array(IDS).fill(2);
  const spans = [{ start: 0, end: IDS }];
  const mirror = new Mirror();
  mirror.follow(column, spans);
  expect(mirror.words).toHaveLength(0);
  column[0] = Number.NaN;
  mirror.follow(column, spans);
  mirror.staleRows.clear();
  column[ROW_WORDS + 7] = 3;
  mirror.follow(column, spans);
  expect([...mirror.staleRows]).toEqual([1]);
});
