import type { NumberType } from "tickloom";
import type { Buffer } from "../ir/ir.ts";
import type { Manifest } from "../lower/manifest.ts";

/** Numbers that a crowd keeps for each member, side by side so that one cache line holds them. */
export class Records {
  readonly #fields = new Map<Buffer | string, Buffer>();

  constructor(private readonly name: string) {}

  /** The copy of a column. */
  of(column: Buffer): Buffer {
    return this.#field(column, column.type);
  }

  whole(key: string): Buffer {
    return this.#field(key, "i32");
  }

  /** Drops the fields that are not wanted, and gives the others an array for each type. */
  layOut(manifest: Manifest, isWanted: (field: Buffer) => boolean): void {
    for (const [key, field] of this.#fields) if (!isWanted(field)) this.#fields.delete(key);
    const fields = [...this.#fields.values()];
    for (const field of fields) {
      const { type } = field;
      const alike = fields.filter((other) => other.type === type);
      const width = alike.length;
      const array = scratch(manifest, `${this.name}.${type}`, type, width);
      field.packing = { array, width, offset: alike.indexOf(field) };
    }
  }

  /** Each field, after the column that it copies or the key that it has. */
  entries(): [Buffer | string, Buffer][] {
    return [...this.#fields];
  }

  #field(key: Buffer | string, type: NumberType): Buffer {
    const source = { kind: "scratch", name: this.name, type, perId: 1, extra: 0 } as const;
    const field = this.#fields.get(key) ?? { type, source, isWritten: false };
    this.#fields.set(key, field);
    return field;
  }
}

/** What one sorted set of entities holds. The engine's `Crowd` is its other side. */
export class CrowdPlan {
  /** What was read of each member when the system began. */
  readonly copies: Records;
  /** What the SIMD body makes of each member's fields. */
  readonly results: Records;

  constructor(readonly name: "own" | "others") {
    this.copies = new Records(`${name}.copies`);
    this.results = new Records(`${name}.results`);
  }
}

export function scratch(
  manifest: Manifest,
  name: string,
  type: NumberType,
  perId: number,
  extra = 0,
): Buffer {
  return manifest.buffer(type, { kind: "scratch", name, type, perId, extra });
}
