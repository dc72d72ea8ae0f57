import { type Bytes, CONTROL, TYPE, unsigned } from "./opcodes.ts";

/** Code that leaves one value on the stack, and has no other effect. */
export type Operand = Bytes;
/** An operand that can be assigned: a local or a global. */
export type Register = Bytes;

export type LocalType = "i32" | "f32" | "f64" | "v128";

/** Writes the body of one WebAssembly function. */
export class Assembler {
  readonly parameters: readonly Register[];
  readonly #code: number[] = [];
  readonly #locals: LocalType[] = [];
  readonly #free: Record<LocalType, Register[]> = { i32: [], f32: [], f64: [], v128: [] };
  #taken: [LocalType, Register][] = [];
  /** How many blocks are open. */
  #depth = 0;

  constructor(
    readonly parameterTypes: readonly LocalType[],
    readonly resultTypes: readonly LocalType[] = [],
  ) {
    this.parameters = parameterTypes.map((_, index) => [CONTROL.localGet, ...unsigned(index)]);
  }

  emit(...parts: Bytes[]): void {
    for (const part of parts) for (const byte of part) this.#code.push(byte);
  }

  /** A local that is free again when the present scope ends. It may hold anything. */
  local(type: LocalType): Register {
    const register = this.#free[type].pop() ?? this.lasting(type);
    this.#taken.push([type, register]);
    return register;
  }

  /** A local for the whole function. */
  lasting(type: LocalType): Register {
    const index = this.parameters.length + this.#locals.push(type) - 1;
    return [CONTROL.localGet, ...unsigned(index)];
  }

  set([get, ...index]: Register, ...value: Bytes[]): void {
    this.emit(...value, [get === CONTROL.localGet ? CONTROL.localSet : CONTROL.globalSet], index);
  }

  /** Runs code that leaves a vector, and keeps that. */
  vector(...code: Bytes[]): Register {
    const register = this.local("v128");
    this.set(register, ...code);
    return register;
  }

  integer(...code: Bytes[]): Register {
    const register = this.local("i32");
    this.set(register, ...code);
    return register;
  }

  scope(write: () => void): void {
    const outer = this.#taken;
    this.#taken = [];
    write();
    for (const [type, register] of this.#taken) this.#free[type].push(register);
    this.#taken = outer;
  }

  when(test: Bytes[], yes: () => void, no?: () => void): void {
    this.emit(...test);
    this.#nest(CONTROL.if, () => {
      yes();
      if (no) this.emit([CONTROL.else]);
      no?.();
    });
  }

  /** `write` gets a function that jumps to the end if a test holds. */
  block(write: (leaveIf: (test: Bytes[]) => void) => void): void {
    this.#nest(CONTROL.block, write);
  }

  /** `turn` writes the loop's body, and gives the test for going round again. */
  repeat(turn: () => Bytes[]): void {
    this.#nest(CONTROL.loop, (repeatIf) => repeatIf(turn()));
  }

  while(test: Bytes[], turn: () => void): void {
    this.when(test, () =>
      this.repeat(() => {
        turn();
        return test;
      }),
    );
  }

  #nest(opcode: number, write: (jumpIf: (test: Bytes[]) => void) => void): void {
    const depth = ++this.#depth;
    this.emit([opcode, TYPE.none]);
    write((test) => this.emit(...test, [CONTROL.brIf, ...unsigned(this.#depth - depth)]));
    this.emit([CONTROL.end]);
    this.#depth--;
  }

  /** With `prologue` before all that has been written. */
  finish(prologue: Bytes = []): number[] {
    const runs: [count: number, type: LocalType][] = [];
    for (const type of this.#locals) {
      const last = runs.at(-1);
      if (last?.[1] === type) last[0]++;
      else runs.push([1, type]);
    }
    const locals = runs.flatMap(([count, type]) => [...unsigned(count), TYPE[type]]);
    return [...unsigned(runs.length), ...locals, ...prologue, ...this.#code, CONTROL.end];
  }
}
