import type { Compiled, Field } from "tickloom";
import { constant, type Effect, ID, type Node, type Range } from "../ir/ir.ts";
import type { At } from "../refusal.ts";
import type { FunctionSource } from "../source/constants.ts";
import type { Module } from "../source/module.ts";
import { Builder } from "./builder.ts";
import { Copies } from "./copies.ts";
import type { Manifest } from "./manifest.ts";
import type { Callable, Place, Scalar, Value } from "./values.ts";

/** What the compiler takes from the engine's own source. */
export interface Engine {
  layoutOf(field: Field): string;
  unknownName(what: string, name: string, known: Iterable<string>): string;
  readonly randomBits: FunctionSource;
  /** Radians above which `sin` needs more bits than lanes have. */
  readonly largeAngle: number;
  readonly version: number;
  readonly library: ReadonlyMap<string, FunctionSource>;
}

/** The variables in a block, and in those around it. */
export interface Locals {
  readonly places: Map<string, Place>;
  readonly outer?: Locals;
}

export interface Setting {
  readonly engine: Engine;
  readonly manifest: Manifest;
  /** The file that defines the system. */
  readonly module: Module;
  /** Gives a function that is compiled into each place that calls it. */
  inline(unit: Unit, source: FunctionSource, locals?: Locals): Callable;
}

/** One function that is being compiled: a system's, or one of the engine's library. */
export class Unit {
  readonly code = new Builder();
  /** The helpers that are being inlined, outermost first. */
  readonly calls: FunctionSource[] = [];
  readonly copies = new Copies();
  /** In the library only: what stands for those of the engine's names that are not in the language. */
  primitives: ReadonlyMap<string, Value> | undefined;

  constructor(readonly setting: Setting) {}

  name(text: string): Scalar {
    return { kind: "name", node: constant(this.setting.manifest.name(text)), text };
  }

  uniform(uniform: Compiled.Uniform, range?: Range): Node {
    const { manifest } = this.setting;
    const buffer = manifest.buffer("f64", { kind: "uniforms" });
    return this.code.load(buffer, constant(manifest.uniform(uniform)), range);
  }

  /** Leaves an entity that comes here to the scalar body. */
  defer(at: At, what: string, effect?: Effect): void {
    this.code.push({ kind: "serial", site: this.setting.manifest.site(at, what, true), effect });
  }

  /** Throws when the code runs, unless `test` holds. The library is known to pass its checks. */
  check(test: Node, at: At, failure: Effect): void {
    if (this.primitives) return;
    this.code.branch(this.code.op("not", test), () => this.defer(at, "an error", failure));
  }

  /** A check whose error has fixed words. */
  demand(test: Node, at: At, text: string): void {
    const args = [
      { kind: "node", node: ID },
      { kind: "text", text },
    ] as const;
    this.check(test, at, { method: "fail", args });
  }

  /** For reports: lanes are loaded or stored one by one here. */
  noteGather(at: At, what: string): void {
    if (!this.primitives) this.setting.manifest.site(at, what, false);
  }
}
