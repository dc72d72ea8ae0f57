// The SIMD body: from the intermediate form to the bytes of a WebAssembly module.
import { infer } from "../ir/infer.ts";
import type { Body, Buffer, Label, Node } from "../ir/ir.ts";
import { simplify } from "../ir/simplify.ts";
import { mapBodies } from "../ir/traverse.ts";
import type { Routine } from "../lower/index.ts";
import { Assembler, type Operand, type Register } from "./assembler.ts";
import { EntryWriter } from "./entry.ts";
import { Flow } from "./flow.ts";
import { type Form, Forms, type Vectors } from "./forms.ts";
import { ModuleWriter } from "./module.ts";
import { type Bytes, CONTROL } from "./opcodes.ts";
import { type RoutineName, type Surroundings, Values } from "./values.ts";

export type { RoutineName };

export interface SimdSource {
  readonly body: Body;
  readonly buffers: readonly Buffer[];
  /** Present if the body has a `serial` statement. */
  readonly deferred: Buffer | undefined;
  readonly routines: ReadonlyMap<RoutineName, Routine>;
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
    const code = new Assembler(["i32", "i32", "i32"]);
    const prologue = [...this.#module.add(this.#setUp)];
    const locals = new Map<string, Operand>();
    /** A global's value in a local, which can stay in a register throughout the loop. */
    function held(global: Register, type: "i32" | "v128"): Operand {
      let local = locals.get(String(global));
      if (!local) {
        local = code.lasting(type);
        locals.set(String(global), local);
        prologue.push(...global, CONTROL.localSet, ...local.slice(1));
      }
      return local;
    }
    const plain = this.#plainSurroundings();
    const around: Surroundings = {
      callTo: plain.callTo,
      addressOf: (buffer) => held(plain.addressOf(buffer), "i32"),
      // Registers are few, so code that may be skipped reads the global each time.
      uniform: (node, form) =>
        this.#uniform(node, form, this.#setUpValues).map((global) =>
          writer.flow?.depth ? global : held(global, "v128"),
        ),
    };
    const values = new Values(code, this.#forms, around);
    const { deferred } = this.source;
    const deferral = deferred && { label: this.#label, buffer: deferred };
    const writer: EntryWriter = new EntryWriter({
      code,
      values,
      around,
      body: this.#body,
      deferral,
    });
    writer.write();
    this.#module.add(code, prologue);
    const { arithmetic } = values;
    const lanes = !arithmetic.has("wide") ? [4] : arithmetic.has("single") ? [2, 4] : [2];
    return { wasm: this.#module.finish(), lanes };
  }

  #plainSurroundings(): Surroundings {
    return {
      addressOf: (buffer) => this.#module.addressOf(this.source.buffers.indexOf(buffer)),
      callTo: (name) => this.#calls.get(name) ?? this.#addRoutine(name),
    };
  }

  #uniform(node: Node, form: Form, setUp: Values): Vectors {
    const key = node.op === "constant" ? `${node.value} ${Object.is(node.value, -0)}` : node;
    const forms = this.#globals.get(key) ?? {};
    this.#globals.set(key, forms);
    let global = forms[form];
    if (!global) {
      global = forms[form] = this.#module.vectorGlobal();
      this.#setUp.set(global, setUp.get(node, form)[0]);
    }
    return form === "wide" ? [global, global] : [global];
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
