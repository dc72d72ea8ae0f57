import { type LoggedEffect, Sketch } from "tickloom";
import { effects } from "tickloom/systems/effects";
import { type Ghost, Ghosts, MOST_MEMBERS } from "../../../../systems/effects/logs.ts";
import type { Feature, FeatureContext, LayeredObject } from "../../feature.ts";
import { GpuScene } from "../../gpu-scene.ts";
import type { View } from "../../view.ts";
import { lookOf } from "./looks.ts";
import { Retoucher } from "./retoucher.ts";

const HIDDEN = { colour: 0, opacity: 0, scale: 0, x: 0, y: 0 };

/** Draws what belongs to no entity, as the entities of a world of its own. */
export class GhostPainter {
  readonly scene: GpuScene;
  readonly #sketch: Sketch;
  readonly #retoucher: Retoucher;
  /** The ghosts that the sketch holds, oldest first, and their ids there. */
  #shown = new Map<LoggedEffect<Ghost>, number[]>();

  constructor(private readonly context: FeatureContext) {
    const { world, gl, images, stats, options, atlas } = context;
    this.#sketch = new Sketch(world, MOST_MEMBERS);
    this.#retoucher = new Retoucher(this.#sketch.world);
    this.scene = new GpuScene(gl, images, stats, options, atlas);
    const retouching: Feature = { retouch: (brush) => this.#retoucher.restyle(brush) };
    const others = context.modules.flatMap(({ plugin, createForCopies: create }) =>
      create ? { plugin, create } : [],
    );
    this.scene.show(this.#sketch.world, [...others, { plugin: effects, create: () => retouching }]);
  }

  objects(view: View, alpha: number): LayeredObject[] {
    const { world } = this.context;
    this.#show(world.part(Ghosts).current());
    for (const [ghost, ids] of this.#shown) {
      const isSpared = view.reducedMotion && ghost.values.isScreenFlash;
      const look = isSpared ? undefined : lookOf(world, ghost, alpha, view.reducedMotion);
      this.#retoucher.add(ids[0], ids, look ?? HIDDEN);
    }
    this.#retoucher.upload();
    // The sketch never ticks, so there is no earlier pose to draw the way from.
    return this.scene.prepare(view, 1);
  }

  dispose(): void {
    this.scene.dispose();
    this.#retoucher.dispose();
  }

  /** All are spawned anew, so that ids, and with them the order of drawing, owe nothing to earlier frames. */
  #show(ghosts: readonly LoggedEffect<Ghost>[]): void {
    const isSame = ghosts.length === this.#shown.size && ghosts.every((it) => this.#shown.has(it));
    if (isSame) return;
    this.#sketch.redraw((sketch) => {
      const spawn = ({ members }: Ghost) =>
        members.map((parts) => sketch.trySpawn(...parts)).filter(Boolean);
      this.#shown = new Map(ghosts.map((ghost) => [ghost, spawn(ghost.values)]));
    });
    this.scene.show(this.#sketch.world, undefined);
  }
}
