import { FileError, type World } from "tickloom";
import {
  type Binding,
  bindShader,
  type ShaderFile,
  type ShaderUse,
} from "../../systems/shaders/source.ts";
import type { FeatureContext } from "./feature.ts";
import { channelsOf } from "./frame.ts";
import { fragmentSource, type Uniforms } from "./painters/painter.ts";
import type { View } from "./view.ts";

/** GLSL numbers its source strings, and a compiler's errors name them. The engine's own is 0. */
const USERS_STRING = 1;
const ERROR = RegExp(`^ERROR: ${USERS_STRING}:(\\d+): (.*)$`);

/** A game's own shader, for a drawable or a pass: its GLSL, the fields that it reads, and its errors. */
export class UserShader {
  /** The fields of components, which differ from one entity to the next. */
  readonly entityFields: readonly Binding[];
  readonly uniforms: Uniforms = { time: { value: 0 }, reducedMotion: { value: false } };
  /** The GLSL of those uniforms, and of a variable for each of `entityFields`. */
  readonly declarations: readonly string[];
  readonly code: string;
  readonly #resourceFields: readonly Binding[];

  constructor(
    private readonly context: FeatureContext,
    private readonly shader: ShaderFile,
    use: ShaderUse,
  ) {
    const { code, bindings } = bindShader(shader.source, context.world.scene.catalogue, use);
    this.code = code;
    this.entityFields = bindings.filter(({ owner }) => owner.kind === "component");
    this.#resourceFields = bindings.filter(({ owner }) => owner.kind === "resource");
    for (const { name } of this.#resourceFields) this.uniforms[name] = { value: null };
    this.declarations = [
      "uniform float time;",
      "uniform bool reducedMotion;",
      ...this.#resourceFields.map(({ type, name }) => `uniform ${type} ${name};`),
      ...this.entityFields.map(({ type, name }) => `${type} ${name};`),
    ];
  }

  /**
   * A whole fragment shader, or undefined after reporting why it does not compile. `host` defines
   * `picture`, `size` and a `main` that calls `shade`.
   */
  fragmentIn(host: string): string | undefined {
    const fragment = [
      ...this.declarations,
      "vec4 shade(vec2 uv);",
      host,
      `#line 1 ${USERS_STRING}`,
      this.code,
    ].join("\n");
    const log = compileErrors(this.context.gl.getContext(), fragmentSource(fragment));
    if (log === undefined) return fragment;
    const { onError = reportError } = this.context.options;
    onError(this.#errorOf(log));
    return undefined;
  }

  update(view: View, alpha: number): void {
    const { world } = this.context;
    this.uniforms.time.value = (world.tick - 1 + alpha) * world.deltaTime;
    this.uniforms.reducedMotion.value = view.reducedMotion;
    for (const field of this.#resourceFields) this.uniforms[field.name].value = read(world, field);
  }

  #errorOf(log: string): FileError {
    const { file, source } = this.shader;
    const lastLine = source.trimEnd().split("\n").length;
    const problems = log.split("\n").flatMap((entry) => {
      const [, line, message] = ERROR.exec(entry) ?? [];
      if (!line) return [];
      return [{ file, line: Math.min(Number(line), lastLine), column: 1, path: "", message }];
    });
    const message = `it does not compile. It needs the function vec4 shade(vec2 uv). ${log}`;
    return new FileError(problems.length > 0 ? problems : [{ file, path: "", message }]);
  }
}

function read(world: World, { owner, key, type }: Binding): number | number[] {
  const [value] = world.columns(owner)[key] as Iterable<number>;
  return type === "vec4" ? channelsOf(value) : value;
}

/** Asked here, since three.js would only print them, with the lines of its own text. */
function compileErrors(gl: WebGLRenderingContext, source: string): string | undefined {
  const shader = gl.createShader(gl.FRAGMENT_SHADER);
  if (!shader) return undefined;
  gl.shaderSource(shader, `#version 300 es\n${source}`);
  gl.compileShader(shader);
  const hasFailed = !gl.getShaderParameter(shader, gl.COMPILE_STATUS) && !gl.isContextLost();
  const log = hasFailed ? (gl.getShaderInfoLog(shader) ?? "").replaceAll("\0", "") : undefined;
  gl.deleteShader(shader);
  return log;
}
