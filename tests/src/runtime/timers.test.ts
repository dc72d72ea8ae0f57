import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { defineEvent, u8 } from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

test("a cancelled timer is let go of at once, and the others of its tick fire in order", async () => {
  const Ring = defineEvent("Ring", { n: u8() });
  const engine = await bare({ events: [Ring] });
  const heard: number[] = [];
  engine.watch(Ring, ({ n }) => heard.push(n));
  const handles: number[] = [];
  engine.edit((world) => handles.push(...[1, 2, 3].map((n) => world.after(9, Ring, { n }))));
  const cancelled = new WeakRef(engine.world.timers.save().pending[1]);
  engine.edit((world) => world.cancel(handles[1]));

  await setImmediate();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(cancelled.deref()).toBeUndefined();
  engine.step(9);
  expect(heard).toEqual([1, 3]);
});
