import fc from "fast-check";
import { expect, test } from "vitest";
import { Hasher } from "../../../src/timeline/hasher.ts";

test("a range of elements hashes as its values do one by one", () => {
  const value = fc.oneof(fc.double(), fc.constantFrom(0, -0, 1, Number.NaN));
  const values = fc.array(value, { maxLength: 2500, size: "max" });
  const type = fc.constantFrom(Float32Array, Float64Array, Int16Array, Uint32Array);
  fc.assert(
    fc.property(values, type, fc.nat(40), fc.nat(1), (numbers, Type, start, skipped) => {
      const data = new Type(numbers);
      const singly = new Hasher();
      let any = false;
      for (let index = start; index < data.length; index++) {
        if (Object.is(data[index], skipped)) continue;
        singly.word(index).number(data[index]);
        any = true;
      }
      const together = new Hasher();
      expect(together.elements(data, start, data.length, skipped)).toBe(any);
      expect(together.digest()).toBe(singly.digest());
    }),
    { seed: 1, numRuns: 60 },
  );
});
