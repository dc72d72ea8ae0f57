import {
  type Catalogue,
  type Component,
  decodeText,
  type Expansion,
  type Field,
  FileError,
  messageOf,
  type Place,
  type Resource,
  type RowOf,
  unknownName,
} from "tickloom";
import type { Shaders } from "tickloom/components/shaders";

export type ShaderFile = RowOf<typeof Shaders>;

/** A field that a shader reads, such as `Dissolve.amount`. */
export interface Binding {
  readonly owner: Component | Resource;
  readonly key: string;
  readonly type: "float" | "bool" | "int" | "vec4";
  /** Its name in the compiled GLSL. */
  readonly name: string;
}

export interface ShaderProblem {
  /** Into the code. */
  readonly offset: number;
  readonly message: string;
}

/** What a shader colours. A pass has no entity, and so no components. */
export type ShaderUse = "drawable" | "pass";

const LONGEST_SOURCE = 256 * 1024;
const TYPES: Partial<Record<Field["shape"]["kind"], Binding["type"]>> = {
  number: "float",
  bool: "bool",
  enum: "int",
  colour: "vec4",
};

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** A word or a directive, and the word after a dot if one follows. */
const NAME = /(?<![\w.])(#?[A-Za-z_]\w*)(?:\.(\w+))?/g;
/** What a shader for another engine has, and what to write here instead. */
const FOREIGN = new Map([
  ["#version", "the engine sets the version, GLSL ES 3.00. Remove this line."],
  ["uniform", "a shader declares no uniforms. Read a field by its name, such as Camera.zoom."],
  ["main", "the engine has its own main. Write vec4 shade(vec2 uv), and return the colour."],
]);

/** Finds the fields that a shader reads, and gives each a name that GLSL allows. Lines keep their numbers. */
export function bindShader(source: string, catalogue: Catalogue, use: ShaderUse) {
  const bindings = new Map<string, Binding>();
  const problems: ShaderProblem[] = [];
  let hasShade = false;

  function problemOf(owner: Binding["owner"], key: string): string | undefined {
    if (!Object.hasOwn(owner.fields, key)) {
      return `${owner.name}: ${unknownName("field", key, Object.keys(owner.fields))}`;
    }
    const field = owner.fields[key];
    const type = field.length === undefined ? TYPES[field.shape.kind] : undefined;
    if (!type) {
      return `a shader cannot read ${owner.name}.${key}. Use a number, bool, enum or colour field.`;
    }
    const name = `${owner.name}_${key}`;
    bindings.set(name, { owner, key, type, name });
    if (owner.kind === "resource" || use === "drawable") return undefined;
    return `${owner.name} is a component, and a pass has no entity. Keep the value in a resource.`;
  }

  const code = source
    .replace(COMMENT, (comment) => comment.replace(/[^\n]/g, " "))
    .replace(NAME, (whole, word: string, key: string | undefined, offset: number) => {
      hasShade ||= word === "shade";
      const owner = key && (catalogue.components.get(word) ?? catalogue.resources.get(word));
      const message = owner ? problemOf(owner, key) : FOREIGN.get(word);
      if (message) problems.push({ offset, message });
      return owner ? `${word}_${key}` : whole;
    });
  if (!hasShade && problems.length === 0) {
    problems.push({ offset: 0, message: "a shader needs the function vec4 shade(vec2 uv)." });
  }
  return { code, bindings: [...bindings.values()], problems };
}

/** Reads a shader's file for a scene key, and reports all that is wrong with it short of compiling it. */
export async function readShader(
  scene: Expansion,
  written: string,
  place: Place,
  use: ShaderUse,
): Promise<ShaderFile | undefined> {
  const path = scene.resolve(written);
  const file = scene.fileName(path);
  const bytes = await scene
    .readFile(path)
    .catch((thrown) => place.report(`cannot read the shader "${file}": ${messageOf(thrown)}`));
  if (!bytes) return undefined;
  if (bytes.length > LONGEST_SOURCE) {
    return place.report(
      `"${file}" is larger than a shader's limit of ${LONGEST_SOURCE / 1024} KiB.`,
    );
  }
  const source = decodeText(file, bytes).replace(/\r\n?/g, "\n");
  const { problems } = bindShader(source, scene.catalogue, use);
  if (problems.length === 0) return { file, source };
  throw new FileError(
    problems.slice(0, 10).map(({ offset, message }) => {
      const lines = source.slice(0, offset).split("\n");
      const column = lines[lines.length - 1].length + 1;
      return { file, line: lines.length, column, path: "", message };
    }),
  );
}
