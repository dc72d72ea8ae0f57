import type { Compiled } from "tickloom";
import { emitPass, emitScalar, LIBRARY_PREFIX } from "./emit-scalar.ts";
import { boundCounters } from "./ir/counters.ts";
import { type Body, type Buffer, isLibraryOp } from "./ir/ir.ts";
import { literal } from "./ir/javascript.ts";
import { roundTo32Bits } from "./ir/precision.ts";
import { simplify } from "./ir/simplify.ts";
import { flatten } from "./ir/traverse.ts";
import { inline } from "./lower/functions.ts";
import { lowerRoutine, lowerSystem, type Routine, type SystemSource } from "./lower/index.ts";
import { Manifest } from "./lower/manifest.ts";
import { Neighbourhood } from "./lower/neighbours.ts";
import type { Engine, Setting } from "./lower/unit.ts";
import { compileSearch } from "./neighbours/index.ts";
import type { FunctionSource } from "./source/constants.ts";
import type { Module } from "./source/module.ts";
import { emitSimd, type RoutineName } from "./wasm/index.ts";

export interface Output {
  /** An expression for the second argument of `defineCompiledEach`. */
  readonly code: string;
  /** What it uses of the engine's exports. */
  readonly imports: readonly string[];
}

/** The stages, in order: lower, round, simplify, and emit two bodies. */
export function compileSystem(system: SystemSource, module: Module, engine: Engine): Output {
  const manifest = new Manifest();
  const setting: Setting = { engine, manifest, module, inline };
  const { precision } = system;
  const neighbourhood = system.neighbours && new Neighbourhood(system.neighbours);
  const lowered = lowerSystem(setting, system, neighbourhood);
  const body = simplify(boundCounters(precision === "f32" ? roundTo32Bits(lowered) : lowered));

  const statements = flatten(body);
  const called = routinesCalledBy(body);
  const routines = new Map<RoutineName, Routine>();
  // A routine may call another, as `pow` does `%`, and a set's loop visits what is added to it.
  const needed = new Set(called);
  for (const name of needed) {
    const routine = routineOf(engine.library.get(name) as FunctionSource, setting);
    routines.set(name, routine);
    manifest.buffers.push(...routine.tables);
    for (const inner of routinesCalledBy(routine.body)) needed.add(inner);
  }
  const defers = statements.some(({ kind }) => kind === "serial");
  const deferred = defers ? manifest.buffer("i32", { kind: "deferred" }) : undefined;
  const search =
    neighbourhood && statements.some(({ kind }) => kind === "scan")
      ? compileSearch(setting, { neighbourhood, body, precision, deferred })
      : undefined;
  const sources = describeBuffers(manifest, defers ? body : []);
  const { buffers, uniforms, sites, names } = manifest;
  const { wasm, lanes } = emitSimd({ body, buffers, deferred, routines, search });

  const data = JSON.stringify({ version: engine.version, lanes, uniforms, sites }).slice(1, -1);
  const parts = [
    data,
    `buffers: [${sources.map(writeBuffer)}]`,
    // One string, since every later tool would parse each number of an array.
    `wasm: Uint8Array.from("${wasm}".split(","))`,
    `scalar: ${emitScalar(body, buffers, names, search)}`,
  ];
  const imports: string[] = called.filter(isLibraryOp);
  if (search) {
    const passes = search.passes.map((pass) => emitPass(pass, buffers));
    parts.push(`neighbours: { Grid: ${LIBRARY_PREFIX}NeighbourGrid, passes: [${passes}] }`);
    imports.push("NeighbourGrid");
  }
  return { code: `{\n${parts.join(",\n")}\n}`, imports };
}

const knownRoutines = new WeakMap<FunctionSource, Routine & { tables: readonly Buffer[] }>();

/** The same in every system, so each is lowered once. */
function routineOf(source: FunctionSource, setting: Setting) {
  let known = knownRoutines.get(source);
  if (!known) {
    const manifest = new Manifest();
    const routine = lowerRoutine({ ...setting, manifest }, source);
    known = { ...routine, body: simplify(routine.body), tables: manifest.buffers };
    knownRoutines.set(source, known);
  }
  return known;
}

function routinesCalledBy(body: Body): RoutineName[] {
  const ops = flatten(body).flatMap((one) => (one.kind === "define" ? one.node.op : []));
  return [...new Set(ops)].filter((op) => op === "rem" || isLibraryOp(op));
}

/** Only a column that is written needs a copy: for other entities to read, or to undo the stores in `undone`. */
function describeBuffers(manifest: Manifest, undone: Body): Compiled.Buffer[] {
  const undoing = new Set<Buffer>();
  for (const statement of flatten(undone)) {
    if (statement.kind !== "store") continue;
    const { type, source } = statement.buffer;
    undoing.add(manifest.buffer(type, { ...(source as Compiled.ColumnBuffer), kind: "before" }));
  }
  const written = manifest.buffers.flatMap(({ source, isWritten }) =>
    isWritten ? (source as Compiled.ColumnBuffer) : [],
  );
  return manifest.buffers.map((buffer) => {
    const { source, isWritten } = buffer;
    if (source.kind !== "before") return isWritten ? { ...source, isWritten } : source;
    const changes = written.some(
      ({ owner, field }) => owner === source.owner && field === source.field,
    );
    return changes ? { ...source, undoes: undoing.has(buffer) } : { ...source, kind: "column" };
  });
}

function writeBuffer(buffer: Compiled.Buffer): string {
  if (buffer.kind !== "table") return JSON.stringify(buffer);
  return `{"kind":"table","type":"${buffer.type}","values":[${buffer.values.map(literal)}]}`;
}
