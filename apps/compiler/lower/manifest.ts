import { posix } from "node:path";
import type { Compiled, NumberType } from "tickloom";
import type { Buffer } from "../ir/ir.ts";
import { type At, positionOf } from "../refusal.ts";

/** All that one system's code asks of the engine. Each thing is listed once, at its first use. */
export class Manifest {
  readonly buffers: Buffer[] = [];
  readonly uniforms: Compiled.Uniform[] = [];
  readonly sites: Compiled.Site[] = [];
  /** Every string in the code, enums' names included. A string is held as its place here. */
  readonly names: string[] = [];
  readonly #places = new Map<string, number>();

  buffer(type: NumberType, source: Compiled.Buffer): Buffer {
    // JSON would lose a table's NaN and -0.
    const key =
      "values" in source ? source.values.map((value) => [value, 1 / value < 0]).join() : source;
    return this.buffers[this.#place(this.buffers, { type, source, isWritten: false }, key)];
  }

  uniform(uniform: Compiled.Uniform): number {
    return this.#place(this.uniforms, uniform, uniform);
  }

  site(at: At, what: string, defers: boolean): number {
    const site = { file: posix.basename(at.text.path), line: positionOf(at).line, what, defers };
    return this.#place(this.sites, site, site);
  }

  name(text: string): number {
    return this.#place(this.names, text, [text]);
  }

  #place<Item>(list: Item[], item: Item, identity: unknown): number {
    const key = JSON.stringify(identity);
    if (!this.#places.has(key)) this.#places.set(key, list.push(item) - 1);
    return this.#places.get(key) as number;
  }
}
