// The SIMD body: from the intermediate form to the bytes of a WebAssembly module.
import { infer } from "../ir/infer.ts";
import type { Body, Buffer, Label, Node } from "../ir/ir.ts";
import { simplify } from "../ir/simplify.ts";
import { mapBodies } from "../ir/traverse.ts";
import type { Routine } from "../lower/index.ts";
import type { Search } from "../neighbours/index.ts";
import { Assembler, type Register } from "./assembler.ts";
import { addCrowdEntry } from "./crowd-entry.ts";
import { addEntry, type Entry } from "./entry.ts";
import { Flow } from "./flow.ts";
import { type Form, Forms } from "./forms.ts";
import { ModuleWriter } from "./module.ts";
import type { Bytes } from "./opcodes.ts";
import { type RoutineName, type Surroundings, Values } from "./values.ts";

export type { RoutineName };

export interface SimdSource {
  readonly body: Body;
  readonly buffers: readonly Buffer[];
  /** Present if the body has a `serial` statement. */
  readonly deferred: Buffer | undefined;
  readonly routines: ReadonlyMap<RoutineName, Routine>;
  /** Present if the body has a scan. */
  readonly search: Search | undefined;
}

export interface Simd {
  readonly wasm: Uint8Array<ArrayBuffer>;
  readonly lanes: readonly number[];
}

export function emitSimd(source: SimdSource): Simd {
  return new SimdEmitter(source).emit();
}

class SimdEmitter {
  readonly #module: ModuleWriter;
  readonly #label: Label = Symbol("deferred");
  readonly #body: Body;
  readonly #forms: Forms;
  /**
   * Works out the uniform values into globals. If `run` did that itself, V8 would move the work
   * back into whichever branch of the loop uses it.
   */
  readonly #setUp = new Assembler([]);
  readonly #setUpValues: Values;
  readonly #globals = new Map<Node | string, Partial<Record<Form, Register>>>();
  readonly #calls = new Map<RoutineName, Bytes>();

  constructor(private readonly source: SimdSource) {
    this.#module = new ModuleWriter(source.buffers.length);
    this.#body = simplify(givingUp(source.body, this.#label));
    this.#forms = new Forms(infer(this.#body));
    this.#setUpValues = new Values(this.#setUp, this.#forms, this.#plainSurroundings());
  }

  emit(): Simd {
    const { deferred, search } = this.source;
    const entry: Entry = {
      module: this.#module,
      around: {
        ...this.#plainSurroundings(),
        uniform: (node, form) => this.#uniform(node, form, this.#setUpValues),
      },
      forms: this.#forms,
      body: this.#body,
      deferral: deferred && { label: this.#label, buffer: deferred },
      setUp: this.#module.add(this.#setUp),
    };
    const arithmetic = search ? addCrowdEntry(entry, search) : addEntry(entry);
    const lanes = !arithmetic.has("wide") ? [4] : arithmetic.has("single") ? [2, 4] : [2];
    return { wasm: this.#module.finish(), lanes };
  }

  #plainSurroundings(): Surroundings {
    return {
      addressOf: (buffer) =>
        this.#module.addressOf(this.source.buffers.indexOf(buffer.packing?.array ?? buffer)),
      callTo: (name) => this.#calls.get(name) ?? this.#addRoutine(name),
    };
  }

  #uniform(node: Node, form: Form, setUp: Values): Register {
    const key = node.op === "constant" ? `${node.value} ${Object.is(node.value, -0)}` : node;
    const forms = this.#globals.get(key) ?? {};
    this.#globals.set(key, forms);
    let global = forms[form];
    if (!global) {
      global = forms[form] = this.#module.vectorGlobal();
      this.#setUp.set(global, setUp.get(node, form)[0]);
    }
    return global;
  }

  #addRoutine(name: RoutineName): Bytes {
    const { parameters, body, result } = this.source.routines.get(name) as Routine;
    const code = new Assembler(
      parameters.flatMap(() => ["v128", "v128"] as const),
      ["v128", "v128"],
    );
    const call = this.#module.add(code);
    this.#calls.set(name, call);
    const forms = new Forms(infer(body));
    const plain = this.#plainSurroundings();
    const setUp = new Values(this.#setUp, forms, plain);
    const around: Surroundings = {
      ...plain,
      uniform: (node, form) => this.#uniform(node, form, setUp),
    };
    const flow = new Flow(code, new Values(code, forms, around), around);
    for (const [index, parameter] of parameters.entries()) {
      flow.declare(parameter, code.parameters.slice(2 * index, 2 * index + 2), undefined);
    }
    flow.run(body, undefined);
    code.emit(...flow.registersOf(result));
    return call;
  }
}

/** The body as lanes see it: a `serial` statement is the end for those that come to it. */
function givingUp(body: Body, label: Label): Body {
  return body.map((statement) =>
    statement.kind === "serial"
      ? { kind: "break", label }
      : mapBodies(statement, (inner) => givingUp(inner, label)),
  );
}
