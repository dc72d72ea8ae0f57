import type { IUniform } from "three";
import { type Brush, PRECISION, type Uniforms } from "../../painters/painter.ts";
import { KIND_BITS, NO_KIND } from "./entry.ts";
import { type GlslModule, toModule, type Varying } from "./glsl-module.ts";
import { STYLE_COLUMNS_GLSL } from "./style-columns.ts";

/** One stage of several brushes' shaders, as one piece of GLSL. */
export interface Stage {
  readonly code: string;
  /** The vec4 variables that carry the varyings. The kinds share them, since a GPU has few. */
  readonly smooths: readonly string[];
  readonly flats: readonly string[];
}

/** What a brush's vertex shader is given instead of its own, to draw the entity that it is told to. */
const VERTEX_INPUTS = {
  gl_VertexID: "vertexId",
  order: "IN_ORDER_OF_ID",
  viewCentre: "scrolledCentre",
  viewCentreRest: "scrolledCentreRest",
};

const VERTEX_HOST = /* glsl */ `
uniform vec2 viewCentre, viewCentreRest, viewShift;
const ivec2 IN_ORDER_OF_ID = ivec2(-1, 0);
int vertexId;
vec2 scrolledCentre, scrolledCentreRest;

vec2 pairAt(ivec2 x, ivec2 y, int id) { return intBitsToFloat(ivec2(lookUp(x, id), lookUp(y, id))); }

void scroll(int id) {
  scrolledCentre = viewCentre;
  scrolledCentreRest = viewCentreRest;
  int scroller = lookUp(scrollers, id);
  if (scroller == 0) return;
  vec2 speed = pairAt(scrollX, scrollY, scroller);
  vec2 scrollOrigin = pairAt(scrollOriginX, scrollOriginY, scroller) + viewShift;
  scrolledCentre = viewCentre * speed + scrollOrigin * (1.0 - speed);
  scrolledCentreRest *= speed;
}
`;

const COMMON = /* glsl */ `
${PRECISION}
${STYLE_COLUMNS_GLSL}
int idOf(int entry) { return int(uint(entry) >> ${KIND_BITS}); }
int kindOf(int entry) { return entry & ${NO_KIND}; }
`;

/** Gathers the shaders of several brushes, and their uniforms, for one program. */
export class Linker {
  readonly uniforms: Uniforms;
  /** Brushes that share a uniform's object share it in the program too, which saves texture units. */
  readonly #names = new Map<IUniform, string>();
  readonly #declared = { vertex: new Set<string>(), fragment: new Set<string>() };

  /** `given` are the uniforms that the host's own code reads. */
  constructor(given: Uniforms) {
    this.uniforms = { ...given };
  }

  /** Defines `runVertex(entry, corner)`, which sets `gl_Position` and the stage's variables. */
  vertex(brushes: readonly Brush[]): Stage {
    const modules = brushes.map((brush, kind) =>
      this.#import(brush, "vertex", `k${kind}_`, VERTEX_INPUTS),
    );
    const layouts = modules.map(({ varyings }) => layOut(varyings, "k"));
    const cases = layouts.map((layout, kind) => {
      const stores = layout.map(({ part, slot }) => `${slot} = float(k${kind}_${part});`);
      return `if (kind == ${kind}) { k${kind}_main(); ${stores.join(" ")} }`;
    });
    const stage = variablesOf(layouts);
    const code = /* glsl */ `
${VERTEX_HOST}
${declare(stage)}
${modules.map(({ code }) => code).join("\n")}

void runVertex(int entry, int corner) {
  int kind = kindOf(entry);
  vertexId = idOf(entry) * ${brushes[0]?.vertices ?? 6} + corner;
  scroll(idOf(entry));
  gl_Position = vec4(0.0);
  ${cases.join("\nelse ")}
}`;
    return { ...stage, code };
  }

  /** Defines `vec4 <name>(int kind)`, the colour that a kind gives for the stage's variables. */
  fragment(brushes: readonly Brush[], name: string): Stage {
    const prefixOf = (kind: number) => `${name}${kind}_`;
    const modules = brushes.map((brush, kind) =>
      this.#import(brush, "fragment", prefixOf(kind), { pixel: `${name}Pixel` }),
    );
    // By the vertex shader's list, which may be longer or in another order.
    const layouts = brushes.map(({ material }) => layOut(varyingsOf(material.vertexShader), name));
    const cases = layouts.map((layout, kind) => {
      const read = new Set(modules[kind].varyings.map(({ name }) => name));
      const loads = layout
        .filter(({ varying }) => read.has(varying.name))
        .map(({ part, slot, scalar }) => `${prefixOf(kind)}${part} = ${scalar}(${slot});`);
      return `if (kind == ${kind}) { ${loads.join(" ")} ${prefixOf(kind)}main(); }`;
    });
    const stage = variablesOf(layouts);
    const code = /* glsl */ `
vec4 ${name}Pixel;
${declare(stage)}
${modules.map(({ code }) => code).join("\n")}

vec4 ${name}(int kind) {
  ${name}Pixel = vec4(0.0);
  ${cases.join("\nelse ")}
  return ${name}Pixel;
}`;
    return { ...stage, code };
  }

  /** A whole shader: what its stages need, and then `parts`. */
  finish(stage: "vertex" | "fragment", ...parts: string[]): string {
    return [COMMON, ...this.#declared[stage], ...parts].join("\n");
  }

  #import(
    { material }: Brush,
    stage: "vertex" | "fragment",
    prefix: string,
    replaced: Record<string, string>,
  ): GlslModule {
    const uniform = (name: string, type: string, suffix: string) => {
      const value = material.uniforms[name] ?? { value: null };
      const linked = this.#names.get(value) ?? `u${this.#names.size}_${name}`;
      this.#names.set(value, linked);
      if (name in material.uniforms) this.uniforms[linked] = value;
      this.#declared[stage].add(`uniform ${type} ${linked}${suffix};`);
      return linked;
    };
    return toModule(material[`${stage}Shader`], { prefix, replaced, uniform });
  }
}

/** It changes when one of the shaders does. */
export function keyOf(brushes: readonly Brush[]): string {
  return brushes.map(({ material }) => `${material.uuid}.${material.version}`).join();
}

/** Where one number of a varying is carried. */
interface Slot {
  readonly varying: Varying;
  /** Such as `limits[2]`, a `float`, in `kFlat0[3]`. */
  readonly part: string;
  readonly scalar: string;
  readonly variable: string;
  readonly slot: string;
}

function varyingsOf(vertexShader: string): readonly Varying[] {
  return toModule(vertexShader, { prefix: "", replaced: {}, uniform: (name) => name }).varyings;
}

const SCALARS: Readonly<Record<string, string>> = { i: "int", u: "uint" };

function layOut(varyings: readonly Varying[], prefix: string): Slot[] {
  const used = { Smooth: 0, Flat: 0 };
  return varyings.flatMap((varying) => {
    const { name, type, isFlat } = varying;
    const sort = isFlat ? "Flat" : "Smooth";
    const size = Number(type.at(-1)) || 1;
    return Array.from({ length: size }, (_, index) => {
      const at = used[sort]++;
      const variable = `${prefix}${sort}${at >> 2}`;
      const part = size === 1 ? name : `${name}[${index}]`;
      const scalar = SCALARS[type[0]] ?? "float";
      return { varying, part, scalar, variable, slot: `${variable}[${at & 3}]` };
    });
  });
}

function variablesOf(layouts: readonly Slot[][]): Omit<Stage, "code"> {
  const named = (isFlat: boolean) => {
    const slots = layouts.flat().filter(({ varying }) => varying.isFlat === isFlat);
    return [...new Set(slots.map(({ variable }) => variable))];
  };
  return { smooths: named(false), flats: named(true) };
}

function declare({ smooths, flats }: Omit<Stage, "code">): string {
  return [...smooths, ...flats].map((name) => `vec4 ${name};`).join("\n");
}
