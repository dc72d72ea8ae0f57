// Each test runs the function as it is written, the scalar body and SIMD, which must agree.
import * as T from "tickloom";
import { defineEach } from "tickloom";
import { describe, expect, test } from "vitest";
import { components, FIVE, fieldOf, Mood, outputOf, stepAll, Widths } from "./bodies.ts";
import { add, length, limit, normalizeInPlace, scale, vector, ZERO } from "./vectors.ts";

const name = "rule";

describe("statements and operators", () => {
  test("arithmetic has 64 bits, and a read sees what the write stored", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const third = unit.n / 3;
        unit.x = third;
        unit.out = third - unit.x;
      },
    });
    expect(await outputOf(system)).toEqual(FIVE.map((n) => n / 3 - Math.fround(n / 3)));
  });

  test("a write rounds or wraps as the field's typed array would", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit: { n }, widths: w }) {
        w.i8 = w.u8 = w.i16 = w.u16 = w.i32 = w.u32 = w.f32 = w.f64 = n;
      },
    });
    const n = -4_294_967_296 - 40_000.75;
    const { world } = await stepAll(system, { units: [n] });
    expect(world.read(1, Widths)).toEqual({
      ...{ i8: -64, u8: 192, i16: 25_536, u16: 25_536, i32: -40_000, u32: 4_294_927_296 },
      ...{ f32: Math.fround(n), f64: n },
    });
  });

  test("each lane leaves a loop in its own turn", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        if (unit.n === 0) return;
        let turns = 0;
        rows: for (let row = 0; ; row++) {
          let column = 0;
          while (column++ < 3) {
            if (row === unit.n) break rows;
            if (column === 2) continue;
            turns++;
          }
        }
        do turns *= 10;
        while (turns < 50);
        unit.out = turns;
      },
    });
    expect(await outputOf(system)).toEqual([0, 200, 400, 60, 80]);
  });

  test("a switch falls through, and has its default anywhere", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        switch (unit.n) {
          // biome-ignore lint/suspicious/noFallthroughSwitchClause: the rule under test
          case 1:
            unit.out += 1;
          // biome-ignore lint/suspicious/useDefaultSwitchClauseLast: the rule under test
          default:
            unit.out += 10;
            break;
          case 2:
          case 3: {
            const bonus = unit.n * 100;
            unit.out = bonus;
          }
        }
      },
    });
    expect(await outputOf(system)).toEqual([10, 11, 200, 300, 10]);
  });

  test("operands run from left to right, and only where they are needed", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const bump = () => ++unit.out;
        unit.out += bump() * 10 + bump();
        unit.out += (unit.n > 2 && bump() > 0 ? 100 : 0) + (unit.n || bump());
        unit.n &&= -1;
      },
    });
    const { world } = await stepAll(system);
    expect(fieldOf(world)).toEqual([25, 13, 14, 115, 116]);
    expect(fieldOf(world, "n")).toEqual([0, -1, -1, -1, -1]);
  });

  test("operators, Math and Number give what JavaScript gives", async () => {
    function mix(n: number) {
      const { floor, ceil, round, trunc, sign, fround, imul, min, max, abs, sqrt, PI } = Math;
      const bits = ((n << 3) ^ (n >> 1) ^ (~n >>> 28) ^ (n & 6)) | imul(n, 0x7fff_ffff);
      const rounded =
        floor(n) + ceil(n) * 3 + round(n) * 5 + trunc(n) * 7 + sign(n) + fround(n / 7);
      const kinds = +Number.isInteger(n) + Number(Number.isFinite(1 / n)) * 2;
      const guarded = Number.isNaN(sqrt(n)) ? Number.EPSILON : sqrt(n);
      return bits + rounded + kinds + guarded + min(n, 1, PI) * max(abs(n), 2) + (n % 1.5);
    }
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        unit.out = mix(unit.n);
      },
    });
    const units = [-2.5, 0, 0.5, 7, 3e9];
    expect(await outputOf(system, { units })).toEqual(units.map(mix));
  });

  test("the engine's portable functions keep their bits, at any angle", async () => {
    const mix = (n: number) =>
      T.sin(n) +
      T.cos(n) +
      T.tan(n) +
      T.asin(1 / n) +
      T.acos(1 / n) +
      T.atan(n) +
      T.atan2(n, -2) +
      T.exp(1 / n) +
      T.log(n) +
      T.pow(n, 0.3) +
      T.hypot(1 / n, 2);
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        unit.out = mix(unit.n);
      },
    });
    const units = [1, 2.5, 40, 1e7, 1e22];
    expect(await outputOf(system, { units })).toEqual(units.map(mix));
  });

  test("a variable that has no value yet counts as false", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        let found: number | undefined;
        if (unit.n > 2) found = unit.n;
        unit.out = found ? found : -1;
      },
    });
    expect(await outputOf(system)).toEqual([-1, -1, -1, 3, 4]);
  });
});

describe("fields", () => {
  test("a bool is true or false, and a oneOf is its name", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        unit.isAwake = unit.n > 0;
        if (unit.isAwake && unit.mood === "idle") unit.mood = unit.n > 2 ? "flee" : `chase`;
        unit.out = Mood[unit.mood];
      },
    });
    const { world } = await stepAll(system, { units: [0, 1, 3] });
    expect(fieldOf(world, "isAwake")).toEqual([false, true, true]);
    expect(fieldOf(world, "mood")).toEqual(["idle", "chase", "flee"]);
    expect(fieldOf(world)).toEqual([0, 1, 2]);
  });

  test("a colour is 0xRRGGBBAA", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        unit.out = unit.tint;
        unit.tint = T.mixColours(T.packColour("#ff8800"), unit.tint, unit.n);
      },
    });
    const { world } = await stepAll(system, { units: [0, 0.5, 1] });
    expect(fieldOf(world)[0]).toBe(0xffff_ffff);
    expect(fieldOf(world, "tint")).toEqual(["#ff8800", "#ffc480", "#ffffff"]);
  });

  test("an entity field is an id, or 0 for none and for the dead", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { tick, id, despawn }) {
        if (tick === 1) unit.friend = unit.n;
        if (tick === 1 && id === 4) despawn();
        unit.out = unit.friend;
      },
    });
    const { world } = await stepAll(system, { units: [2, 4, 77, 1] }, 2);
    expect(fieldOf(world)).toEqual([2, 0, 0]);
  });

  test("an array has an index, a length and for…of", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const { slots } = unit;
        slots[unit.n % slots.length] += 255 + unit.n;
        slots[0]++;
        for (const count of slots) unit.out = unit.out * 10 + count;
      },
    });
    expect(await outputOf(system)).toEqual([0, 100, 101, 300, 130]);
  });
});

describe("constants", () => {
  enum Weapon {
    Sword = 1,
    Bow = Sword * 4,
  }
  const DAMAGE = { [Weapon.Sword]: 10, [Weapon.Bow]: 7 } satisfies Record<Weapon, number>;
  const STATES = {
    idle: { speed: 0, next: "chase" },
    chase: { speed: 2.5, next: "flee" },
    flee: { speed: 4, next: "idle" },
  } as const;
  const STEPS = [
    [1, 0],
    [0, -1],
  ] as const;
  const SQUARES = Float32Array.from({ length: 5 }, (_, n) => n * n);

  test("a table can be looked up by an enum's name, or by a number", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        for (let turn = 0; turn < unit.n; turn++) unit.mood = STATES[unit.mood].next;
        const weapon = unit.n < 2 ? Weapon.Sword : Weapon.Bow;
        unit.out = STATES[unit.mood].speed + DAMAGE[weapon] + DAMAGE[Weapon.Sword];
      },
    });
    expect(await outputOf(system)).toEqual([20, 22.5, 21, 17, 19.5]);
  });

  test("an array can be indexed, looped over and taken apart", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const [, down] = STEPS[unit.n % 2];
        for (const [dx, dy] of STEPS) unit.out += dx * 100 + dy * 10;
        unit.out += down + SQUARES[unit.n];
      },
    });
    expect(await outputOf(system)).toEqual([90, 90, 94, 98, 106]);
  });

  test("a local name hides a constant", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const outer = () => SQUARES[2];
        {
          const SQUARES = unit.n;
          unit.out = SQUARES + outer();
        }
      },
    });
    expect(await outputOf(system)).toEqual([4, 5, 6, 7, 8]);
  });
});

describe("helpers and records", () => {
  test("a helper may have defaults, take a function, and change the variables around it", async () => {
    function times(this: unknown, count: number, act: (turn: number) => void, first = 1) {
      for (let turn = first; turn <= count; turn++) act(turn);
    }
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        let sum = 0;
        times(unit.n, addUp);
        unit.out = sum;
        function addUp(turn: number) {
          sum += turn;
        }
      },
    });
    expect(await outputOf(system)).toEqual([0, 1, 3, 6, 10]);
  });

  test("a helper may return a new record or the one that it was given", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        let force = ZERO;
        for (let turn = 0; turn < unit.n; turn++) force = limit(add(force, vector(3, 4)), 10);
        const steering = limit(scale(force, 2), 15);
        steering.x = 0;
        unit.out = length(force) + steering.y * 100;
      },
    });
    expect(await outputOf(system)).toEqual([0, 805, 1210, 1210, 1210]);
  });

  test("two names for a record see each other's changes", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const heading = vector(0, unit.n);
        const body = { heading };
        normalizeInPlace(body.heading).y *= 7;
        unit.y = -unit.n;
        normalizeInPlace(unit).y *= 2;
        unit.out = heading.y + unit.y;
      },
    });
    expect(await outputOf(system)).toEqual([0, 5, 5, 5, 5]);
  });

  test("a record that is kept outlasts the loop's turn, and the variable that held it", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        let chosen: { x: number } | undefined;
        let place = vector();
        for (let turn = 1; turn <= 4; turn++) {
          const before = place;
          place = add(place, vector(turn));
          const step = { x: place.x - before.x };
          if (turn === unit.n) chosen = step;
        }
        unit.out = chosen ? chosen.x : -1;
      },
    });
    expect(await outputOf(system)).toEqual([-1, 1, 2, 3, 4]);
  });

  test("a parameter can be given another record", async () => {
    function halved(v: { x: number; y: number }, times: number) {
      while (times-- > 0) v = scale(v, 0.5);
      return v;
    }
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        const whole = vector(16);
        unit.out = halved(whole, unit.n).x + whole.x;
      },
    });
    expect(await outputOf(system)).toEqual([32, 24, 20, 18, 17]);
  });
});
