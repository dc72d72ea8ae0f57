import { mixColours, packColour } from "tickloom";
import { expect, test } from "vitest";

test("colours mix channel by channel, opacity included", () => {
  const [from, to] = [packColour("#ff000000"), packColour("#00ff40ff")];
  expect([0, 0.5, 1].map((share) => mixColours(from, to, share))).toEqual([from, 0x80802080, to]);
});
