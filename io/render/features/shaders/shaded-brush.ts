import { type Brush, createMaterial, fragmentSource } from "../../painters/painter.ts";
import type { UserShader } from "../../user-shader.ts";
import { toModule } from "../layers/glsl-module.ts";
import { type EntityValues, FIND_RECORD, READ_RECORD } from "./entity-values.ts";
import type { Surface } from "./surfaces.ts";

/** All that a shader may use and no more, to compile it alone against. */
export const STAND_IN_HOST = /* glsl */ `
vec2 size, worldPosition;
vec4 picture(vec2 uv) { return vec4(uv, size); }
void main() { pixel = shade(worldPosition); }
`;

const VARYINGS = (direction: string) => /* glsl */ `
// Where the entity's record starts, or -1.
flat ${direction} int record;
flat ${direction} vec4 originAndSize, axes;
${direction} vec2 worldPlace;
`;

/** Draws as `plain` does, and then runs each entity's shader, if it has one. */
export function shadedBrush(
  plain: Brush,
  surface: Surface,
  shaders: ReadonlyMap<number, UserShader>,
  values: EntityValues,
): Brush {
  const { uniforms, vertexShader, fragmentShader } = plain.material;
  const own = [...shaders.values()].map((shader) => shader.uniforms);
  const material = createMaterial(
    Object.assign({}, uniforms, values.uniforms, ...own),
    vertexAround(vertexShader, surface),
    fragmentSource(fragmentAround(fragmentShader, surface, shaders, values)),
  );
  return { material, vertices: plain.vertices };
}

function vertexAround(plain: string, { origin, axes, pixels }: Surface): string {
  return /* glsl */ `
#define main placePlain
${plain}
#undef main
${VARYINGS("out")}
${READ_RECORD}
${FIND_RECORD}

void main() {
  placePlain();
  record = findRecord(id);
  float unit = onScreen ? screenScale : viewScale;
  originAndSize = vec4(${origin}, ${pixels} / unit);
  axes = ${axes};
  vec2 fromMiddle = gl_Position.xy * canvasSize / 2.0 / unit;
  worldPlace = onScreen ? fromMiddle : viewCentre + turnedBy(viewTurn * vec2(1.0, -1.0), fromMiddle);
}
`;
}

function fragmentAround(
  source: string,
  { place, cover, isClamped, unfade = "" }: Surface,
  shaders: ReadonlyMap<number, UserShader>,
  values: EntityValues,
): string {
  const declarations = new Set([...shaders.values()].flatMap((shader) => shader.declarations));
  function uniform(name: string, type: string, suffix: string): string {
    declarations.add(`uniform ${type} ${name}${suffix};`);
    return name;
  }
  // As a module it has variables for varyings, so it can be run again for another place.
  const plain = toModule(source, { prefix: "plain_", replaced: { pixel: "plainPixel" }, uniform });
  const modules = [...shaders].map(([code, shader]) => {
    const prefix = `shader${code}_`;
    return {
      code: toModule(shader.code, { prefix, replaced: {}, uniform }).code,
      call: `if (code == ${code}) { ${values.loadsOf(shader)} shaded = ${prefix}shade(ownUv); }`,
    };
  });

  return /* glsl */ `
${[...declarations].join("\n")}
${plain.varyings.map(({ name, type, isFlat }) => `${isFlat ? "flat " : ""}in ${type} ${name};`).join("\n")}
${VARYINGS("in")}
${READ_RECORD}
vec4 plainPixel;
vec2 ownUv, size, worldPosition;
${plain.code}

float least(vec2 pair) { return clamp(min(pair.x, pair.y), 0.0, 1.0); }

vec4 picture(vec2 uv) {
  if (${isClamped} && uv != ownUv && uv != clamp(uv, 0.0, 1.0)) return vec4(0.0);
  plain_${place} = ${place} + mat2(axes) * (uv - ownUv);
  ${unfade}
  plain_main();
  return vec4(plainPixel.rgb / max(plainPixel.a, 1e-6), plainPixel.a);
}

${modules.map(({ code }) => code).join("\n")}

void main() {
  ${plain.varyings.map(({ name }) => `plain_${name} = ${name};`).join("\n")}
  if (record < 0) {
    plain_main();
    pixel = plainPixel;
    return;
  }
  ownUv = inverse(mat2(axes)) * (${place} - originAndSize.xy);
  size = originAndSize.zw;
  worldPosition = worldPlace;
  int code = int(recorded(record + 1));
  vec4 shaded = vec4(0.0);
  ${modules.map(({ call }) => call).join("\n  else ")}
  shaded = clamp(shaded, 0.0, 1.0);
  pixel = vec4(shaded.rgb, 1.0) * min(shaded.a, ${cover});
}
`;
}
