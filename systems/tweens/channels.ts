import { type Component, defineCache, type World } from "tickloom";
import { canTween, definitionNamed } from "./plan.ts";
import { wordOf } from "./state.ts";

/** One field of a component or a resource, made ready to be written. */
export interface Channel {
  /** Undefined for a resource, whose values are at the id 0. */
  readonly component: Component | undefined;
  readonly column: Record<number, number>;
  /** The same, for the commonest type, so that its reads and writes meet no other. */
  readonly floats: Float32Array | undefined;
  /** Elements for each id. */
  readonly width: number;
  readonly kind: "fraction" | "whole" | "colour";
  readonly min: number;
  readonly max: number;
  /** By place in the column, the newest tween that has begun to move it in this tick. */
  readonly claims: Map<number, Claim>;
}

export interface Claim {
  /** Indices of `Runs`, or -1: the newest of all, and the newest that is not relative. */
  readonly newest: number;
  readonly newestAbsolute: number;
}

/** The fields that a world's tweens move, by the codes of their names. */
export class Channels {
  readonly claimed = new Set<Channel>();
  readonly #known: (Channel | null | undefined)[][] = [];

  constructor(private readonly world: World) {}

  /** Null for a field that a save names and the game no longer has. */
  get(definition: number, field: number): Channel | null {
    const known = this.#known[definition]?.[field];
    return known === undefined ? this.#add(definition, field) : known;
  }

  #add(definition: number, field: number): Channel | null {
    const { world } = this;
    const channel = channelOf(world, wordOf(world, definition), wordOf(world, field));
    this.#known[definition] ??= [];
    this.#known[definition][field] = channel;
    return channel;
  }
}

export const KnownChannels = defineCache("tween channels", (world) => new Channels(world));

/** Where a track's value is in its column, or -1 if the entity lacks the component. */
export function placeIn(world: World, channel: Channel, id: number, element: number): number {
  if (element >= channel.width) return -1;
  if (channel.component === undefined) return element;
  return world.has(id, channel.component) ? id * channel.width + element : -1;
}

function channelOf(world: World, name: string, key: string): Channel | null {
  const definition = definitionNamed(world.scene.catalogue, name);
  const field = definition?.fields[key];
  if (!definition || !field || !canTween(field)) return null;
  const column = world.columns(definition)[key] as Record<number, number>;
  const { shape, type } = field;
  const numberKind = type === "f32" || type === "f64" ? "fraction" : "whole";
  return {
    component: definition.kind === "component" ? definition : undefined,
    column,
    floats: column instanceof Float32Array ? column : undefined,
    width: field.length ?? 1,
    kind: shape.kind === "colour" ? "colour" : numberKind,
    min: shape.kind === "number" ? shape.min : -Infinity,
    max: shape.kind === "number" ? shape.max : Infinity,
    claims: new Map(),
  };
}
