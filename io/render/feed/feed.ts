import type { IUniform, WebGLRenderer } from "three";
import { type Component, Disabled, Not, type QueryTerm, type World } from "tickloom";
import { OnScreen } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { corrections, drawnPositions } from "../corrections.ts";
import type { Point, View } from "../view.ts";
import { ColumnTexture } from "./column-texture.ts";
import { Members } from "./members.ts";
import { Mirror, type NumberColumn } from "./mirror.ts";
import { Order } from "./order.ts";
import type { Shortlist } from "./shortlist.ts";

/** What a kind of drawable gives its shader, besides its pose. */
export interface Drawable {
  readonly component: Component;
  /** A pair gives the shader another name for a field whose own is taken in GLSL. */
  readonly fields: readonly (string | readonly [field: string, name: string])[];
  /** Columns that the painter works out itself. */
  readonly derived?: readonly string[];
  /** Fields that are drawn part of the way from their value before the tick. */
  readonly movingFields?: readonly string[];
}

/** The shader's name for a column, and where it comes from. */
type Source = readonly [name: string, component: Component, field: string];

const POSE: readonly Source[] = [
  ["x", Position, "x"],
  ["y", Position, "y"],
  ["angle", Rotation, "angle"],
  ["scaleX", Scale, "x"],
  ["scaleY", Scale, "y"],
];
const IN_WORLD = Not(OnScreen);

/** Keeps the columns of one kind of drawable, in the world or on the screen, on the GPU. */
export class Feed {
  readonly members: Members;
  readonly order: Order;
  /** Set where members may have parallax: the middle of the view, as one of them sees it. */
  viewCentreOf: ((id: number, view: View) => Point) | undefined;
  readonly #mirrors = new Map<string, Mirror>();
  readonly #texture = new ColumnTexture();
  readonly #moving: readonly Source[];
  readonly #still: readonly Source[];
  readonly #space: QueryTerm;
  #scratch: Float32Array | undefined;
  #poseIsStale = true;
  #restIsStale = true;

  constructor(
    readonly world: World,
    readonly drawable: Drawable,
    readonly onScreen: boolean,
  ) {
    const own = (field: Drawable["fields"][number]): Source =>
      typeof field === "string"
        ? [field, drawable.component, field]
        : [field[1], drawable.component, field[0]];
    const anchoring = ["anchor", "pixels"].map((field): Source => [field, OnScreen, field]);
    this.#moving = [...POSE, ...(drawable.movingFields ?? []).map(own)];
    this.#still = [...drawable.fields.map(own), ...(onScreen ? anchoring : [])];
    this.#space = spaceOf(onScreen);
    this.members = new Members(world.idLimit);
    this.order = new Order(world.idLimit);
    this.#mirrors.set("order", this.order.offsets);
  }

  static isNeeded(world: World, { component }: Drawable, onScreen: boolean): boolean {
    return world.query(component, spaceOf(onScreen)).length > 0;
  }

  mirror(name: string): Mirror {
    const mirror = this.#mirrors.get(name) ?? new Mirror();
    this.#mirrors.set(name, mirror);
    return mirror;
  }

  /** The present pose becomes the earlier one by a swap, so it is neither copied nor sent again. */
  beginTick(): void {
    this.#readPose();
    for (const [name] of this.#moving) {
      const [now, before] = [this.mirror(name), this.mirror(`${name}Before`)];
      this.#mirrors.set(name, before).set(`${name}Before`, now);
    }
    this.markStale();
  }

  markStale(): void {
    this.#poseIsStale = true;
    this.#restIsStale = true;
  }

  /** Catches up with the world. Gives whether there is anything to draw. */
  read(): boolean {
    this.#readPose();
    const { members } = this;
    if (members.ids.length === 0) return false;
    if (!this.#restIsStale) return true;
    this.#restIsStale = false;
    for (const source of this.#still) this.#follow(source);
    if (members.newcomers) this.mirror("isNew").follow(members.newcomers, members.spans);
    else this.mirror("isNew").holdFloat(0);
    const { component } = this.drawable;
    this.order.followLayers(members, this.#layers, this.#revisionOf(component));
    return true;
  }

  /** Brings `order` up to date, after `read`. */
  arrange(shortlist?: Shortlist): void {
    this.order.update(this.members, this.#layers, shortlist);
  }

  /** Sends what has changed and points `uniforms` at it. Gives the bytes sent. */
  upload(gl: WebGLRenderer, uniforms: Record<string, IUniform>): number {
    const bytes = this.#texture.upload(gl, this.#mirrors.values());
    uniforms.columns.value = this.#texture.texture;
    for (const [name, mirror] of this.#mirrors) {
      uniforms[name].value = [this.#texture.layerOf(mirror), mirror.constant ?? 0];
    }
    return bytes;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  get #layers(): Int16Array {
    return this.#column(this.drawable.component, "layer") as Int16Array;
  }

  #readPose(): void {
    if (!this.#poseIsStale) return;
    this.#poseIsStale = false;
    const { world, members } = this;
    const { component } = this.drawable;
    const revision = revisionOf(world, [component, Disabled, OnScreen]);
    members.update(world.query(component, this.#space), world.serials, revision);
    if (members.ids.length === 0) return;
    for (const source of this.#moving) this.#readOptional(source);
  }

  /** A member without the component gets the default: its slot holds what an earlier owner left. */
  #readOptional([name, component, field]: Source): void {
    const { ids, spans } = this.members;
    const mirror = this.mirror(name);
    const holders = this.world.query(this.drawable.component, this.#space, component);
    const initial = Number(component.fields[field].initial);
    if (holders.length === 0) mirror.holdFloat(initial);
    else if (holders.length === ids.length) this.#follow([name, component, field]);
    else {
      this.#scratch ??= new Float32Array(this.world.idLimit);
      const merged = this.#scratch;
      const column = this.#column(component, field);
      for (const { start, end } of spans) merged.fill(initial, start, end);
      for (const id of holders) merged[id] = column[id];
      mirror.follow(merged, spans);
    }
  }

  #follow([name, component, field]: Source): void {
    const column = this.#column(component, field);
    this.mirror(name).follow(column, this.members.spans, this.#revisionOf(component));
  }

  #revisionOf(component: Component): number | undefined {
    if (component === Position && corrections.has(this.world)) return undefined;
    return revisionOf(this.world, [component], this.members.version);
  }

  #column(component: Component, field: string): NumberColumn {
    if (component === Position) return drawnPositions(this.world)[field as "x" | "y"];
    return this.world.columns(component)[field] as NumberColumn;
  }
}

/** Every column that a feed of this drawable can give a shader. */
export function columnNames({ fields, movingFields = [], derived = [] }: Drawable): string[] {
  const moving = [...POSE.map(([name]) => name), ...movingFields];
  const earlier = moving.map((name) => `${name}Before`);
  const still = fields.map((field) => (typeof field === "string" ? field : field[1]));
  return ["order", "isNew", "anchor", "pixels", ...moving, ...earlier, ...still, ...derived];
}

/** Each part only rises, so their sum stands only while they all do. */
function revisionOf(world: World, components: readonly Component[], start = 0): number | undefined {
  let sum = start;
  for (const component of components) {
    const revision = world.revisionOf(component);
    if (revision === undefined) return undefined;
    sum += revision;
  }
  return sum;
}

function spaceOf(onScreen: boolean): QueryTerm {
  return onScreen ? OnScreen : IN_WORLD;
}
