import * as T from "tickloom";

const Mood = T.defineEnum(["calm", "wild", "spent"]);
const Mote = T.defineComponent("Mote", {
  x: T.f32(),
  y: T.f64(),
  small: T.i8(),
  wide: T.u16(),
  bits: T.u32(),
  isLit: T.bool(),
  mood: T.oneOf(Mood),
  tint: T.colour(),
  trail: T.array(T.f32(), 3),
  leader: T.entity(),
  /** Takes in every result, so that the hash shows any of them. */
  sum: T.u32(),
});
const IsMarked = T.defineComponent("IsMarked");

const EDGES = [
  Number.NaN,
  -0,
  Infinity,
  -Infinity,
  5e-324,
  1e-40,
  0.5,
  -2.5,
  2147483648,
  3e9,
  1e22,
];

/** Each kind of instruction that the compiler writes, on ordinary numbers and on those at the edges. */
function churn({ mote }, { id, tick, random, has, read, add, remove }) {
  const a = random() < 0.2 ? EDGES[(id + tick) % EDGES.length] : mote.x;
  const b = random() < 0.2 ? EDGES[(id * tick) % EDGES.length] : mote.y;
  function note(value: number) {
    const sign = 1 / value < 0 ? 1 : 0;
    mote.sum = Math.imul(mote.sum, 31) + (value | 0) + ((value * 0x100_0000_0000) | 0) + sign;
  }
  note(a + b * a - a / b);
  note(a % b);
  note(Math.sqrt(a));
  note(Math.min(a, b) - Math.max(a, 0));
  note(Math.floor(a) + Math.ceil(b) + Math.trunc(a * b));
  note(Math.round(a) * Math.sign(b));
  note(T.sin(a) + T.cos(b));
  note(T.atan2(a, b) + T.hypot(a, b));
  note(T.exp(a) + T.log(b));
  note(T.pow(Math.abs(a), b));
  note(mote.bits + (mote.bits % 7));
  mote.small += a * 50;
  mote.wide -= mote.small;
  mote.bits = (mote.bits << mote.small) ^ (mote.sum >>> 3);
  mote.isLit = a < b !== mote.isLit;
  mote.tint = T.mixColours(mote.tint, mote.sum, 0.25);
  for (let step = 0; step < mote.wide % 4; step++) mote.trail[step] = a + step;
  switch (mote.mood) {
    case "calm":
      if (mote.isLit) mote.mood = "wild";
      break;
    case "wild":
      add(IsMarked);
      mote.mood = "spent";
      break;
    default:
      if (mote.small > 0) remove(IsMarked);
      mote.mood = "calm";
  }
  if (has(mote.leader, IsMarked)) note(read(mote.leader, Mote).x);
  mote.leader = mote.sum % 120;
  mote.x = random() * 20 - 10;
  mote.y = random() * 6 - 2;
}

const components = { mote: Mote };
const update = [
  T.defineEach({ name: "in 64 bits", components, run: churn }),
  T.defineEach({ name: "in 32 bits", components, precision: "f32", run: churn }),
];

export const wholeLanguage = {
  plugins: [T.definePlugin({ name: "motes", components: [Mote, IsMarked], update })],
  entities: [{ count: 101, components: { Mote: {} } }],
};
