// Each takes a word of 32 ids at a time: by vectors if all are members, or else one by one.

export function double(members: usize, start: u32, end: u32, column: usize): void {
  for (let first = start; first < end; first += 32) {
    const word = load<i32>(members + first / 8);
    const at = column + first * 4;
    if (word === -1) {
      doubleSixteen(at);
      doubleSixteen(at + 64);
      continue;
    }
    for (let bits = word; bits !== 0; bits &= bits - 1) {
      const value = at + ctz(bits) * 4;
      store<i32>(value, load<i32>(value) << 1);
    }
  }
}

function doubleSixteen(at: usize): void {
  v128.store(at, i32x4.shl(v128.load(at), 1));
  v128.store(at, i32x4.shl(v128.load(at, 16), 1), 16);
  v128.store(at, i32x4.shl(v128.load(at, 32), 1), 32);
  v128.store(at, i32x4.shl(v128.load(at, 48), 1), 48);
}

export function swap(members: usize, start: u32, end: u32, one: usize, other: usize): void {
  for (let first = start; first < end; first += 32) {
    const word = load<i32>(members + first / 8);
    if (word === -1) {
      for (let at = first * 4; at < first * 4 + 128; at += 16) exchange<v128>(one + at, other + at);
      continue;
    }
    for (let bits = word; bits !== 0; bits &= bits - 1) {
      const at = (first + ctz(bits)) * 4;
      exchange<i32>(one + at, other + at);
    }
  }
}

function exchange<T>(one: usize, other: usize): void {
  const held = load<T>(one);
  store<T>(one, load<T>(other));
  store<T>(other, held);
}
