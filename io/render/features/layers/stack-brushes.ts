import { BlendMode } from "tickloom/components/graphics";
import { type BlendName, blendingOf } from "../../painters/blending.ts";
import { type Brush, createMaterial, type Uniforms } from "../../painters/painter.ts";
import { Backdrop, backdropGlsl } from "./backdrop.ts";
import { keyOf, Linker, type Stage } from "./linker.ts";
import { clippingGlsl } from "./mask-table.ts";

/** The brushes that draw stacks. Each is linked when its mix of kinds is first met. */
export class StackBrushes {
  readonly #brushes = new Map<string, Brush>();
  readonly #backdrop = new Backdrop();

  constructor(private readonly uniforms: Uniforms) {}

  /** `maskKinds` is undefined if nothing in the stack is masked. */
  get(kinds: readonly Brush[], maskKinds: readonly Brush[] | undefined, blend: BlendName): Brush {
    const key = [keyOf(kinds), maskKinds ? keyOf(maskKinds) : "unmasked", blend].join("/");
    const brush = this.#brushes.get(key) ?? this.#link(kinds, maskKinds, blend);
    this.#brushes.set(key, brush);
    return brush;
  }

  dispose(): void {
    for (const { material } of this.#brushes.values()) material.dispose();
    this.#backdrop.dispose();
  }

  #link(kinds: readonly Brush[], maskKinds: readonly Brush[] | undefined, blend: BlendName): Brush {
    const { vertices } = kinds[0];
    const linker = new Linker(this.uniforms);
    const placing = linker.vertex(kinds);
    const painting = linker.fragment(kinds, "paint");
    const clipping = maskKinds && clippingGlsl(linker, maskKinds);
    const blending = backdropGlsl(blend);
    const carriers = carriersOf(placing);
    const varyings = (direction: string) => /* glsl */ `
// The kind, 1 if it adds to what is behind it, and the number of its clip.
flat ${direction} ivec3 tag;
${clipping ? `${direction} vec2 onCanvas;` : ""}
${carriers.map(({ name, isFlat }) => `${isFlat ? "flat" : ""} ${direction} vec4 ${name};`).join("\n")}`;

    const vertex = /* glsl */ `
void main() {
  int entry = lookUp(entries, gl_VertexID / ${vertices});
  runVertex(entry, gl_VertexID % ${vertices});
  int id = idOf(entry);
  tag = ivec3(kindOf(entry), lookUp(blends, id) == ${BlendMode.add}, ${clipping ? "lookUp(clipNumbers, id)" : 0});
  ${clipping ? "onCanvas = gl_Position.xy;" : ""}
  ${variables(placing)
    .map((variable, index) => `${carriers[index].name} = ${variable};`)
    .join("\n")}
}`;
    const fragment = /* glsl */ `
out vec4 pixel;

void main() {
  ${variables(painting)
    .map((variable, index) => `${variable} = ${carriers[index].name};`)
    .join("\n")}
  pixel = paint(tag.x);
  ${clipping ? "pixel *= unclipped(tag.z, onCanvas);" : ""}
  ${blending ? "pixel = blended(pixel);" : "if (tag.y == 1) pixel.a = 0.0;"}
}`;
    const material = createMaterial(
      Object.assign(linker.uniforms, { backdrop: this.#backdrop.uniform }),
      linker.finish("vertex", placing.code, varyings("out"), vertex),
      linker.finish(
        "fragment",
        painting.code,
        clipping ?? "",
        blending ?? "",
        varyings("in"),
        fragment,
      ),
    );
    material.setValues(blendingOf(blend));
    if (blending) material.onBeforeRender = (gl) => this.#backdrop.renew(gl);
    return { material, vertices };
  }
}

function variables({ smooths, flats }: Stage): string[] {
  return [...smooths, ...flats];
}

/** A varying for each of a stage's variables. */
function carriersOf(stage: Stage): { name: string; isFlat: boolean }[] {
  return variables(stage).map((_, index) => ({
    name: `carried${index}`,
    isFlat: index >= stage.smooths.length,
  }));
}
