// What every generated program works on.
import {
  array,
  bool,
  colour,
  defineComponent,
  defineEnum,
  defineEvent,
  defineList,
  defineResource,
  entity,
  f32,
  f64,
  i8,
  i16,
  i32,
  oneOf,
  u8,
  u16,
  u32,
} from "tickloom";

// They share two names, at different places.
export const Side = defineEnum(["none", "west", "east"]);
export const Mood = defineEnum(["calm", "west", "angry", "none"]);

export const Nums = defineComponent("Nums", {
  i8: i8(),
  u8: u8(),
  i16: i16(),
  u16: u16(),
  i32: i32(),
  u32: u32(),
  x: f32(),
  y: f32(),
  p: f64(),
  q: f64(),
});
export const Marks = defineComponent("Marks", {
  on: bool(),
  side: oneOf(Side),
  mood: oneOf(Mood),
  tint: colour(),
  target: entity(),
});
export const Bag = defineComponent("Bag", {
  bytes: array(i8(), 4),
  shorts: array(u16(), 3),
  words: array(u32(), 1),
  singles: array(f32(), 3),
  doubles: array(f64(), 2),
  flags: array(bool(), 2),
  moods: array(oneOf(Mood), 2),
  friends: array(entity(), 2),
});
/** Programs copy their variables here, so that every bit of them is compared. */
export const Trace = defineComponent("Trace", {
  a: f64(),
  b: f64(),
  c: f64(),
  d: f64(),
  e: f64(),
  f: f64(),
});
/** Only some entities have it, and no system asks for it. */
export const Extra = defineComponent("Extra", {
  count: i16(3),
  size: f32(1),
  lit: bool(),
  side: oneOf(Side),
  tint: colour(),
  owner: entity(),
});
/** On a lattice of quarters, or nowhere. */
export const Spot = defineComponent("Spot", { x: f32(), y: f32() });
export const IsAsleep = defineComponent("IsAsleep");

export const Rules = defineResource("Rules", {
  level: u8(),
  score: i32(),
  big: u32(),
  pull: f32(),
  scale: f64(),
  hard: bool(),
  mood: oneOf(Mood),
  boss: entity(),
  costs: array(i16(), 4),
  weights: array(f32(), 2),
});
export const Items = defineList("Items", {
  small: i8(),
  large: u32(),
  weight: f32(),
  value: f64(),
  holder: entity(),
});
export const Noted = defineEvent("Noted", {
  amount: f64(),
  count: i32(),
  loud: bool(),
  mood: oneOf(Mood),
  tint: colour(),
  by: entity(),
});
