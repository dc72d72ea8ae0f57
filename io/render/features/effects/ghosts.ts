import { BufferGeometry, Mesh, Points } from "three";
import { type LoggedEffect, Sketch } from "tickloom";
import { type Ghost, Ghosts, MOST_MEMBERS } from "../../../../systems/effects/logs.ts";
import type { FeatureContext, LayeredObject } from "../../feature.ts";
import { Feed } from "../../feed/feed.ts";
import { createCirclePainter } from "../../painters/circles.ts";
import { createLinePainter } from "../../painters/lines.ts";
import type { Brush, Painter } from "../../painters/painter.ts";
import { createRectanglePainter } from "../../painters/rectangles.ts";
import { createSpritePainter } from "../../painters/sprites.ts";
import { createTextPainter } from "../../painters/text.ts";
import type { View } from "../../view.ts";
import { lookOf } from "./looks.ts";
import { Retoucher } from "./retoucher.ts";

const HIDDEN = { colour: 0, opacity: 0, scale: 0, x: 0, y: 0 };

interface Group {
  readonly painter: Painter;
  readonly onScreen: boolean;
  feed?: Feed;
}

/** Draws what belongs to no entity, as entities of a world of its own, with the usual painters. */
export class GhostPainter {
  readonly #sketch: Sketch;
  readonly #retoucher: Retoucher;
  readonly #groups: readonly Group[];
  readonly #objects = new Map<Brush, (Mesh | Points)[]>();
  /** The ghosts that the sketch holds, oldest first, and their ids there. */
  #shown = new Map<LoggedEffect<Ghost>, number[]>();

  constructor(private readonly context: FeatureContext) {
    const { world, viewUniforms, images, atlas, gl } = context;
    this.#sketch = new Sketch(world, MOST_MEMBERS);
    this.#retoucher = new Retoucher(this.#sketch.world);
    this.#groups = [false, true].flatMap((onScreen) => {
      // The sketch never ticks, so there is no earlier pose to draw the way from.
      const shared = { ...viewUniforms, tickLeft: { value: 0 }, onScreen: { value: onScreen } };
      return [
        createRectanglePainter(shared),
        createLinePainter(shared),
        createCirclePainter(shared),
        createSpritePainter(shared, images, atlas),
        createTextPainter(shared, gl),
      ].map((painter) => ({ painter, onScreen }));
    });
  }

  get wantsRedraw(): boolean {
    return this.#groups.some(
      ({ painter, feed }) => feed?.members.ids.length && painter.wantsRedraw?.(),
    );
  }

  objects(view: View, alpha: number): LayeredObject[] {
    const { world } = this.context;
    this.#show(world.part(Ghosts).current());
    if (this.#shown.size === 0) return [];
    for (const [ghost, ids] of this.#shown) {
      const isSpared = view.reducedMotion && ghost.values.isScreenFlash;
      const look = isSpared ? undefined : lookOf(world, ghost, alpha, view.reducedMotion);
      this.#retoucher.add(ids[0], ids, look ?? HIDDEN);
    }
    this.#retoucher.upload();
    return this.#groups.flatMap((group) => this.#objectsOf(group, view));
  }

  dispose(): void {
    for (const { painter, feed } of this.#groups) {
      painter.dispose();
      feed?.dispose();
    }
    for (const { geometry } of [...this.#objects.values()].flat()) geometry.dispose();
    this.#retoucher.dispose();
  }

  /** All are spawned anew, so that ids, and with them the order of drawing, owe nothing to earlier frames. */
  #show(ghosts: readonly LoggedEffect<Ghost>[]): void {
    if (ghosts.length === this.#shown.size && ghosts.every((ghost) => this.#shown.has(ghost)))
      return;
    this.#sketch.redraw((sketch) => {
      const spawn = ({ members }: Ghost) =>
        members.map((parts) => sketch.trySpawn(...parts)).filter(Boolean);
      this.#shown = new Map(ghosts.map((ghost) => [ghost, spawn(ghost.values)]));
    });
    for (const group of this.#groups) {
      group.feed?.markStale();
      group.feed?.read();
    }
  }

  #objectsOf(group: Group, view: View): LayeredObject[] {
    const { painter, onScreen } = group;
    const { world } = this.#sketch;
    if (!Feed.isNeeded(world, painter.drawable, onScreen)) return [];
    group.feed ??= new Feed(world, painter.drawable, onScreen);
    const { feed } = group;
    if (!feed.read() || painter.prepare?.(feed, view) === false) return [];
    feed.upload(this.context.gl, painter.uniforms);
    return feed.order.batches.map((batch, index) => {
      const brush = this.#retoucher.restyle(painter.brushFor(feed, batch, view));
      const object = this.#objectFor(brush, index);
      object.geometry.setDrawRange(batch.start * brush.vertices, batch.count * brush.vertices);
      return { object, layer: batch.layer, onScreen };
    });
  }

  #objectFor(brush: Brush, index: number): Mesh | Points {
    const objects = this.#objects.get(brush) ?? [];
    this.#objects.set(brush, objects);
    const parts = () => [new BufferGeometry(), brush.material] as const;
    objects[index] ??= brush.vertices === 1 ? new Points(...parts()) : new Mesh(...parts());
    objects[index].frustumCulled = false;
    return objects[index];
  }
}
