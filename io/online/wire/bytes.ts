const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true });
const scratch = /* @__PURE__ */ new DataView(new ArrayBuffer(8));

/** Five groups of seven bits. */
const VARINT_LIMIT = 2 ** 35;

/** Numbers are little-endian. A varint has seven bits in each byte, and the eighth says that more follow. */
export class Writer {
  readonly #bytes: number[] = [];

  get length(): number {
    return this.#bytes.length;
  }

  byte(value: number): this {
    this.#bytes.push(value & 0xff);
    return this;
  }

  u16(value: number): this {
    return this.byte(value).byte(value >> 8);
  }

  varint(value: number): this {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.byte((rest % 128) + 128);
    return this.byte(rest);
  }

  signed(value: number): this {
    return this.varint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  float(value: number, size: 4 | 8): this {
    if (size === 4) scratch.setFloat32(0, value, true);
    else scratch.setFloat64(0, value, true);
    for (let index = 0; index < size; index++) this.byte(scratch.getUint8(index));
    return this;
  }

  text(value: string): this {
    const bytes = encoder.encode(value);
    return this.varint(bytes.length).append(bytes);
  }

  append(bytes: Uint8Array): this {
    for (const byte of bytes) this.#bytes.push(byte);
    return this;
  }

  finish(tail: Uint8Array = new Uint8Array()): Uint8Array {
    const bytes = new Uint8Array(this.length + tail.length);
    bytes.set(this.#bytes);
    bytes.set(tail, this.length);
    return bytes;
  }
}

/** Reads what a `Writer` wrote, and throws at anything else. */
export class Reader {
  offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.offset === this.bytes.length;
  }

  byte(): number {
    if (this.isAtEnd) throw new Error("it is cut short.");
    return this.bytes[this.offset++];
  }

  u16(): number {
    return this.byte() + this.byte() * 256;
  }

  varint(): number {
    let value = 0;
    for (let scale = 1; scale < VARINT_LIMIT; scale *= 128) {
      const byte = this.byte();
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
    throw new Error("a number is too large.");
  }

  signed(): number {
    const code = this.varint();
    return code % 2 === 0 ? code / 2 : -(code + 1) / 2;
  }

  float(size: 4 | 8): number {
    for (let index = 0; index < size; index++) scratch.setUint8(index, this.byte());
    return size === 4 ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true);
  }

  text(mostBytes: number): string {
    const length = this.varint();
    if (length > mostBytes) throw new Error(`a text is longer than ${mostBytes} bytes.`);
    if (this.offset + length > this.bytes.length) throw new Error("it is cut short.");
    this.offset += length;
    return decoder.decode(this.bytes.subarray(this.offset - length, this.offset));
  }

  rest(): Uint8Array {
    const rest = this.bytes.subarray(this.offset);
    this.offset = this.bytes.length;
    return rest;
  }
}
