import type { Assembler, LocalType, Register } from "./assembler.ts";
import { type Bytes, CONTROL, TYPE, unsigned, V128 } from "./opcodes.ts";

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 };
const EXTERNAL = { function: 0, memory: 2, global: 3 };
/** From 0 to 65,536 pages. Threads need the maximum, and set a flag here. */
const MEMORY_LIMITS = [1, 0, ...unsigned(65_536)];

/** Writes a WebAssembly module that imports a memory and the addresses of its buffers. */
export class ModuleWriter {
  readonly #functions: { assembler: Assembler; prologue?: Bytes }[] = [];
  #vectorGlobals = 0;

  constructor(private readonly buffers: number) {}

  addressOf(buffer: number): Register {
    return [CONTROL.globalGet, ...unsigned(buffer)];
  }

  /** Each thread has its own instance, and so its own globals. */
  vectorGlobal(): Register {
    return [CONTROL.globalGet, ...unsigned(this.buffers + this.#vectorGlobals++)];
  }

  /** Gives the instruction that calls it. Its code is read when the module is finished. */
  add(assembler: Assembler, prologue?: Bytes): Bytes {
    return [CONTROL.call, ...unsigned(this.#functions.push({ assembler, prologue }) - 1)];
  }

  /** The function added last is exported as `run`. */
  finish(): Uint8Array<ArrayBuffer> {
    const functions = this.#functions;
    const types = (list: readonly LocalType[]) => vector(list.map((type) => [TYPE[type]]));
    const imported = (name: string, ...kind: number[]) => [...text("env"), ...text(name), ...kind];
    const zero = [TYPE.v128, 1, ...V128.const, ...new Array<number>(16).fill(0), CONTROL.end];
    return Uint8Array.from([
      ...HEADER,
      ...section(
        SECTION.type,
        functions.map(({ assembler }) => [
          TYPE.function,
          ...types(assembler.parameterTypes),
          ...types(assembler.resultTypes),
        ]),
      ),
      ...section(SECTION.import, [
        imported("memory", EXTERNAL.memory, ...MEMORY_LIMITS),
        ...Array.from({ length: this.buffers }, (_, index) =>
          imported(String(index), EXTERNAL.global, TYPE.i32, 0),
        ),
      ]),
      ...section(
        SECTION.function,
        functions.map((_, index) => unsigned(index)),
      ),
      ...section(SECTION.global, new Array<Bytes>(this.#vectorGlobals).fill(zero)),
      ...section(SECTION.export, [
        [...text("run"), EXTERNAL.function, ...unsigned(functions.length - 1)],
      ]),
      ...section(
        SECTION.code,
        functions.map(({ assembler, prologue }) => sized(assembler.finish(prologue))),
      ),
    ]);
  }
}

function section(id: number, items: readonly Bytes[]): Bytes {
  return [id, ...sized(vector(items))];
}

function vector(items: readonly Bytes[]): Bytes {
  return unsigned(items.length).concat(...items);
}

function sized(bytes: Bytes): Bytes {
  return unsigned(bytes.length).concat(bytes);
}

function text(name: string): Bytes {
  return sized([...new TextEncoder().encode(name)]);
}
