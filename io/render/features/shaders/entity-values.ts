import { DataTexture, FloatType, MathUtils, RedFormat } from "three";
import { type Component, type Field, packColour, type World } from "tickloom";
import { Shader } from "tickloom/components/shaders";
import type { Binding } from "../../../../systems/shaders/source.ts";
import type { UserShader } from "../../user-shader.ts";

const ROW = 2048;
/** A record starts with the entity's id and its shader's code. */
const HEADER = 2;

export const READ_RECORD = /* glsl */ `
uniform sampler2D shaderRecords;
float recorded(int at) { return texelFetch(shaderRecords, ivec2(at % ${ROW}, at / ${ROW}), 0).r; }
`;

export const FIND_RECORD = /* glsl */ `
uniform int recordCount, recordLength;

// The records are in order of id.
int findRecord(int wanted) {
  for (int low = 0, high = recordCount; low < high;) {
    int middle = (low + high) / 2;
    int found = int(recorded(middle * recordLength));
    if (found == wanted) return middle * recordLength;
    if (found < wanted) low = middle + 1;
    else high = middle;
  }
  return -1;
}
`;

/** Keeps a record on the GPU for each entity that has a shader, with the fields that its shader reads. */
export class EntityValues {
  readonly uniforms = {
    shaderRecords: { value: createTexture(1) },
    recordCount: { value: 0 },
    recordLength: { value: HEADER },
  };
  /** For a kind of drawable, the layers on which any has a shader. Emptied when the world changes. */
  readonly #layers = new Map<Component, Set<number>>();
  #isStale = true;

  constructor(
    private readonly world: World,
    private readonly shaders: ReadonlyMap<number, UserShader>,
  ) {
    const lengths = [...shaders.values()].map(({ entityFields }) => lengthOf(entityFields));
    this.uniforms.recordLength.value = HEADER + Math.max(0, ...lengths);
  }

  markStale(): void {
    this.#isStale = true;
    this.#layers.clear();
  }

  /** If so, the records are up to date afterwards. */
  isAnyOn(drawable: Component, layer: number): boolean {
    const layers = this.#layers.get(drawable) ?? this.#layersOf(drawable);
    this.#layers.set(drawable, layers);
    if (layers.size > 0 && this.#isStale) this.#write();
    return layers.has(layer);
  }

  /** The GLSL that sets a shader's `entityFields` from `record`. */
  loadsOf({ entityFields }: UserShader): string {
    let at = HEADER;
    const loads = entityFields.map((field) => {
      const parts = Array.from({ length: lengthOf([field]) }, () => `recorded(record + ${at++})`);
      return `${field.name} = ${field.type}(${parts.join(", ")});`;
    });
    return loads.join(" ");
  }

  dispose(): void {
    this.uniforms.shaderRecords.value.dispose();
  }

  #layersOf(drawable: Component): Set<number> {
    const layers = new Set<number>();
    const ids = this.world.query(Shader, drawable);
    if (ids.length === 0) return layers;
    const { name } = this.world.columns(Shader);
    const layer = this.world.columns(drawable).layer as Int16Array;
    for (const id of ids) if (this.shaders.has(name[id])) layers.add(layer[id]);
    return layers;
  }

  #write(): void {
    const { world, uniforms } = this;
    const ids = world.query(Shader);
    const length = uniforms.recordLength.value;
    const data = this.#makeRoom(ids.length * length);
    const { name } = world.columns(Shader);
    const writers = new Map(
      [...this.shaders].map(([code, { entityFields }]) => [code, writerOf(world, entityFields)]),
    );
    let count = 0;
    for (const id of ids) {
      const write = writers.get(name[id]);
      if (!write) continue;
      const at = count++ * length;
      data[at] = id;
      data[at + 1] = name[id];
      write(id, data, at + HEADER);
    }
    uniforms.recordCount.value = count;
    uniforms.shaderRecords.value.needsUpdate = true;
    this.#isStale = false;
  }

  #makeRoom(numbers: number): Float32Array {
    const records = this.uniforms.shaderRecords;
    if (records.value.image.height * ROW < numbers) {
      records.value.dispose();
      records.value = createTexture(MathUtils.ceilPowerOfTwo(Math.ceil(numbers / ROW)));
    }
    return records.value.image.data as Float32Array;
  }
}

/** An entity without one of the components gets its defaults. */
function writerOf(world: World, fields: readonly Binding[]) {
  const sources = fields.map(({ owner, key, type }) => ({
    owner: owner as Component,
    column: world.columns(owner)[key] as ArrayLike<number>,
    initial: initialOf(owner.fields[key]),
    isColour: type === "vec4",
  }));
  return (id: number, data: Float32Array, start: number) => {
    let at = start;
    for (const { owner, column, initial, isColour } of sources) {
      const value = world.has(id, owner) ? column[id] : initial;
      if (!isColour) data[at++] = value;
      else
        for (let shift = 24; shift >= 0; shift -= 8) data[at++] = ((value >>> shift) & 0xff) / 255;
    }
  };
}

/** A field's default, as its column would hold it. */
function initialOf({ shape, initial }: Field): number {
  if (shape.kind === "colour") return packColour(String(initial));
  return shape.kind === "enum" ? shape.names.indexOf(String(initial)) : Number(initial);
}

function lengthOf(fields: readonly Binding[]): number {
  return fields.reduce((sum, { type }) => sum + (type === "vec4" ? 4 : 1), 0);
}

function createTexture(rows: number): DataTexture {
  return new DataTexture(new Float32Array(rows * ROW), ROW, rows, RedFormat, FloatType);
}
