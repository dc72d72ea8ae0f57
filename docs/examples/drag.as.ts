declare const deltaTime: f64;
declare namespace Velocity {
  const x: usize;
  const y: usize;
}
declare namespace Air {
  const drag: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  const kept = f32x4.splat(f32(1 - load<f64>(Air.drag) * deltaTime));
  for (let id = start; id < end; id += 4) {
    const bits = i32x4.splat(load<u32>(members + (id / 32) * 4) >> (id % 32));
    const isMember = i32x4.ne(v128.and(bits, i32x4(1, 2, 4, 8)), i32x4.splat(0));
    scaleFour(Velocity.x + id * 4, kept, isMember);
    scaleFour(Velocity.y + id * 4, kept, isMember);
  }
}

function scaleFour(at: usize, factor: v128, isMember: v128): void {
  const values = v128.load(at);
  v128.store(at, v128.bitselect(f32x4.mul(values, factor), values, isMember));
}
