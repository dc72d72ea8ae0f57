import { secondsSince } from "tickloom";
import { Frames } from "tickloom/components/graphics";
import type { ParticleEffect } from "tickloom/components/particles";
import { framesOf } from "../../../../systems/particles/frames.ts";
import { endsOf, longestLife, MOST_PARTICLES } from "../../../../systems/particles/timing.ts";
import type { Variation } from "../../../../systems/particles/variation.ts";
import type { FeatureContext } from "../../feature.ts";
import type { Shaders, Uniforms } from "../../painters/painter.ts";
import type { View } from "../../view.ts";
import { type Births, type Cadence, cadencesOf, findBirths, GROUP_NUMBERS } from "./births.ts";
import { EffectCall } from "./effect-call.ts";
import { colourStops, paintUniforms } from "./paint.ts";
import { FRAME_QUADS, LOOKS, SHAPE_POINTS, SHAPE_QUADS } from "./shaders.ts";
import type { Sources, Way } from "./sources.ts";
import { Texels } from "./texels.ts";

/** In units, for a particle with no frame. */
const USUAL_SIZE = 8;
/** Fewer particles than this are not worth compiling a second shader for. */
const FEWEST_POINTS = 10_000;
/** In pixels. Every GPU draws points of this size. */
const LARGEST_POINT = 60;

/** One burst or one emitter. */
export interface Source {
  readonly way: Way;
  readonly variation: Variation;
  readonly seed: number;
  readonly firstTick: number;
  /** Seconds that it had already run for at `firstTick`. */
  readonly headStart: number;
  /** Seconds in which it bears particles, the head start included. */
  readonly duration: number;
}

/** Draws one effect, in the world or on the screen: its stream in one call, and its bursts in another. */
export class EffectPainter {
  /** Oldest first. */
  sources: Source[] = [];
  readonly #frameNames: readonly string[];
  readonly #frames = new Texels();
  readonly #uniforms: Uniforms;
  readonly #parts: { readonly cadence: Cadence; readonly calls: Map<Shaders, EffectCall> }[];
  readonly #births: Births = { count: 0, newest: 0, age: 0 };
  /** In units, before a source's scale. With frames and no `size`, in frames. */
  readonly #largest: number;

  constructor(
    private readonly context: FeatureContext,
    private readonly list: Sources,
    private readonly effect: ParticleEffect,
    private readonly onScreen: boolean,
  ) {
    const { world, viewUniforms, atlas } = context;
    const table = world.table(Frames);
    this.#frameNames = framesOf(world, effect).filter((name) => table.has(name));
    for (const name of this.#frameNames) this.#frames.push(table.codeOf(name), 0, 0, 0);
    this.#frames.send();
    const size = effect.size ?? (this.#frameNames.length > 0 ? 1 : USUAL_SIZE);
    this.#largest = Math.max(...[size].flat()) * Math.max(...endsOf(effect.scale));
    this.#uniforms = {
      ...viewUniforms,
      ...atlas.uniforms,
      ...list.uniforms,
      ...paintUniforms(effect, size),
      ...uniformsOf(effect),
      frames: this.#frames.uniform,
      frameCount: { value: this.#frameNames.length },
    };
    this.#parts = cadencesOf(effect).map((cadence) => ({ cadence, calls: new Map() }));
  }

  /** Adds its sources to the list, and gives the calls that draw them. */
  paint(view: View, alpha: number): EffectCall[] {
    if (this.sources.length === 0) return [];
    const scale = this.sources.reduce((most, { variation }) => Math.max(most, variation.scale), 0);
    const unit = this.onScreen ? Math.max(view.screenScale, view.pixelRatio) : view.scale;
    const pixels = this.#largest * scale * unit;
    if (this.#frameNames.length > 0 && !this.#prepareFrames(pixels)) return [];
    return this.#parts.flatMap(({ cadence, calls }) => {
      const first = this.list.count;
      const slots = this.#addSources(cadence.period, alpha) * cadence.groupSize;
      if (slots === 0) return [];
      const shown = Math.min(
        this.list.count - first,
        Math.max(1, Math.floor(MOST_PARTICLES / slots)),
      );
      const shaders = this.#shadersFor(shown * slots, pixels);
      const call = calls.get(shaders) ?? this.#createCall(shaders, cadence);
      calls.set(shaders, call);
      return call.cover(this.list.count - shown, shown, slots);
    });
  }

  dispose(): void {
    this.#frames.dispose();
    for (const { calls } of this.#parts) for (const call of calls.values()) call.dispose();
  }

  /** Gives the most groups that any of them has alive. */
  #addSources(period: number, alpha: number): number {
    const births = this.#births;
    const life = longestLife(this.effect);
    let most = 0;
    for (const { way, variation, seed, firstTick, headStart, duration } of this.sources) {
      const age = secondsSince(this.context.world, firstTick, alpha) + headStart;
      findBirths(births, period, life, age, duration);
      if (births.count === 0) continue;
      most = Math.max(most, births.count);
      this.list.add(
        way,
        variation,
        alpha,
        births.newest,
        births.age,
        births.count,
        seed % GROUP_NUMBERS,
      );
    }
    return most;
  }

  /** Gives false while the images are loading. */
  #prepareFrames(pixels: number): boolean {
    const { world, images, atlas } = this.context;
    if (!images.pictures) return false;
    const table = world.table(Frames);
    atlas.show(images.pictures);
    for (const { image, trim, width } of atlas.hasVectors ? this.#framesInUse() : []) {
      atlas.demand(
        image,
        this.effect.size === undefined ? pixels : pixels / (trim?.width ?? width),
      );
    }
    atlas.update(table);
    return true;
  }

  #framesInUse() {
    const table = this.context.world.table(Frames);
    return [
      ...this.#frameNames.map((name) => table.get(name)),
      ...this.sources.flatMap(({ variation: { frame } }) => (frame ? [table.at(frame)] : [])),
    ];
  }

  #shadersFor(particles: number, pixels: number): Shaders {
    if (this.#frameNames.length > 0) return FRAME_QUADS;
    const isRound = this.effect.look !== "square" && this.effect.streak === undefined;
    return isRound && particles >= FEWEST_POINTS && pixels <= LARGEST_POINT
      ? SHAPE_POINTS
      : SHAPE_QUADS;
  }

  #createCall(shaders: Shaders, { groupSize, period }: Cadence): EffectCall {
    const uniforms = {
      ...this.#uniforms,
      groupSize: { value: groupSize },
      period: { value: period },
    };
    return new EffectCall(shaders, uniforms, this.effect, this.onScreen);
  }
}

function uniformsOf(effect: ParticleEffect): Uniforms {
  const { shape, direction, frames } = effect;
  const isOutward = direction === "outward";
  const tints = effect.tint?.pick ?? ["#fff"];
  const values = {
    lives: endsOf(effect.life),
    speeds: endsOf(effect.speed),
    scales: endsOf(effect.scale),
    angles: endsOf(effect.angle),
    spins: endsOf(effect.spin),
    box: shape && "width" in shape ? [shape.width, shape.height] : [0, 0],
    radii: shape && "radius" in shape ? [shape.innerRadius, shape.radius] : [0, 0],
    direction: isOutward ? 0 : direction,
    spread: effect.spread ?? (isOutward ? 0 : 2 * Math.PI),
    isOutward,
    isAttached: effect.attached,
    inherit: effect.inherit,
    pull: [effect.wind, -effect.gravity],
    drag: effect.drag,
    sway: effect.sway,
    parallax: effect.parallax,
    streak: effect.streak ?? -1,
    look: LOOKS.indexOf(effect.look),
    tints: colourStops(tints),
    tintCount: tints.length,
    picksFrame: typeof frames === "object" && "pick" in frames,
    hasOwnSize: effect.size !== undefined,
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}
