import { defineEvent, entity, u8 } from "tickloom";
import { expect, test } from "vitest";
import { ToldEvents } from "../../../io/online/match/told-events.ts";
import { Jumped } from "./game.ts";

/** The outcome of a step with these jumps, each a seat and a place. */
const at = (step, ...jumps) => ({
  step,
  events: jumps.map(([seat, x]) => ({ type: Jumped, tick: step, values: { seat, x } })),
});

function newsAfter(undone, ...runs) {
  const told = new ToldEvents();
  told.undo(undone);
  return runs
    .flatMap((outcomes) => told.news(outcomes))
    .map(({ values }) => [values.seat, values.x]);
}

test("an event that a correction moves by a tick or a little way is not heard again", () => {
  expect(newsAfter([at(5, [1, 10])], [at(5), at(6, [1, 10.5])])).toEqual([]);
});

test("nor is one that it puts off until after the present tick", () => {
  expect(newsAfter([at(5, [1, 10])], [at(5)], [at(8, [1, 12])])).toEqual([]);
});

test("one that only the correction brings is heard, late", () => {
  expect(newsAfter([at(5, [1, 10])], [at(4, [2, 10], [1, 3]), at(5, [1, 10])])).toEqual([
    [2, 10],
    [1, 3],
  ]);
});

test("one that never came true does not swallow a later one", () => {
  expect(newsAfter([at(5, [1, 10])], [at(5)], [at(40, [1, 10])])).toEqual([[1, 10]]);
});

test("a shot is not heard again when another player's earlier bullet takes its id", () => {
  const Fired = defineEvent("Fired", { seat: u8(), bullet: entity() });
  const shot = (step, seat, bullet) => ({
    step,
    events: [{ type: Fired, tick: step, values: { seat, bullet } }],
  });
  const told = new ToldEvents();
  told.undo([shot(5, 1, 7)]);
  const news = told.news([shot(3, 2, 7), shot(5, 1, 8)]);
  expect(news.map(({ values }) => values)).toEqual([{ seat: 2, bullet: 7 }]);
});
