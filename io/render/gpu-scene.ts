import { BufferGeometry, Camera, Mesh, Points, Scene, Vector2, type WebGLRenderer } from "three";
import type { World } from "tickloom";
import type { DrawCall, Feature, FeatureModule, LayeredObject, PaintCall } from "./feature.ts";
import { Feed } from "./feed/feed.ts";
import { createCirclePainter } from "./painters/circles.ts";
import { createLinePainter } from "./painters/lines.ts";
import type { Brush, Painter, Uniforms } from "./painters/painter.ts";
import { createRectanglePainter } from "./painters/rectangles.ts";
import { createSpritePainter } from "./painters/sprites.ts";
import { createTextPainter } from "./painters/text.ts";
import type { ImageCache, ImageOptions } from "./pictures/image-cache.ts";
import { SpriteAtlas } from "./pictures/sprite-atlas.ts";
import type { RenderStats } from "./stats.ts";
import type { View } from "./view.ts";

/** One kind of drawable, in the world or on the screen. It has a feed once the world has had any. */
interface DrawGroup {
  readonly painter: Painter;
  readonly onScreen: boolean;
  feed?: Feed;
}

/** Everything on the GPU. It can be made anew from the world, as it is after a lost context. */
export class GpuScene {
  readonly #scene = new Scene();
  /** three.js asks for a camera, but the shaders take theirs from the view. */
  readonly #camera = new Camera();
  readonly #view = viewUniforms();
  readonly #atlas: SpriteAtlas;
  readonly #builtInGroups: readonly DrawGroup[];
  /** Those, and then the features'. */
  #groups: readonly DrawGroup[];
  /** Undefined until the world's have loaded. */
  #features: readonly Feature[] | undefined;
  /** One for each of a brush's draw calls. A geometry costs a vertex array for each brush it meets. */
  readonly #objects = new Map<Brush, (Mesh | Points)[]>();
  #world: World | undefined;

  constructor(
    private readonly gl: WebGLRenderer,
    private readonly images: ImageCache,
    private readonly stats: RenderStats,
    private readonly options: ImageOptions,
    /** Another's, for a second world with the same pictures. */
    private readonly borrowedAtlas?: SpriteAtlas,
  ) {
    this.#atlas = borrowedAtlas ?? new SpriteAtlas(gl);
    // The order within a layer.
    this.#builtInGroups = this.#groupsOf((shared) => [
      createRectanglePainter(shared),
      createLinePainter(shared),
      createCirclePainter(shared),
      createSpritePainter(shared, images, this.#atlas),
      createTextPainter(shared, gl, images),
    ]);
    this.#groups = this.#builtInGroups;
  }

  get features(): readonly Feature[] {
    return this.#features ?? [];
  }

  get wantsRedraw(): boolean {
    return (
      this.#groups.some(
        ({ painter, feed }) => feed?.members.ids.length && painter.wantsRedraw?.(),
      ) || this.features.some((feature) => feature.wantsRedraw?.())
    );
  }

  /** The world has changed, or is another. */
  show(world: World, modules: readonly FeatureModule[] | undefined): void {
    if (world !== this.#world) this.#forgetWorld();
    this.#world = world;
    if (modules && !this.#features) this.#addFeatures(world, modules);
    for (const { feed } of this.#groups) feed?.markStale();
    for (const feature of this.features) feature.markStale?.();
  }

  beginTick(): void {
    for (const group of this.#groups) this.#feedOf(group)?.beginTick();
    for (const feature of this.features) feature.beginTick?.();
  }

  onFontsLoaded(): void {
    for (const { painter } of this.#groups) painter.onFontsLoaded?.();
    for (const feature of this.features) feature.onFontsLoaded?.();
  }

  /** Sends what a view needs to the GPU. Gives what there is to `render`, from the lowest up. */
  prepare(view: View, alpha: number): LayeredObject[] {
    const { features } = this;
    let calls: readonly DrawCall[] = this.#groups.flatMap((group) => this.#callsOf(group, view));
    setViewUniforms(this.#view, view, alpha);
    const others = features.flatMap((feature) => feature.objects?.(view, alpha) ?? []);
    for (const feature of features) calls = feature.arrange?.(calls) ?? calls;
    let painted: readonly PaintCall[] = calls;
    for (const feature of features) painted = feature.insert?.(painted, view) ?? painted;
    this.stats.drawn = painted.reduce((sum, { batch }) => sum + batch.count, 0);
    return [...this.#objectsFor(painted), ...others].sort(
      (a, b) => Number(a.onScreen) - Number(b.onScreen) || a.layer - b.layer,
    );
  }

  render(objects: readonly LayeredObject[]): void {
    if (objects.length === 0) return;
    this.#scene.children = objects.map(({ object }) => object);
    this.gl.render(this.#scene, this.#camera);
  }

  dispose(): void {
    this.#forgetWorld();
    for (const { painter } of this.#builtInGroups) painter.dispose();
    if (!this.borrowedAtlas) this.#atlas.dispose();
  }

  #groupsOf(createPainters: (shared: Uniforms) => readonly Painter[]): DrawGroup[] {
    return [false, true].flatMap((onScreen) => {
      const painters = createPainters({ ...this.#view, onScreen: { value: onScreen } });
      return painters.map((painter) => ({ painter, onScreen }));
    });
  }

  #addFeatures(world: World, modules: readonly FeatureModule[]): void {
    const { gl, images, options, stats } = this;
    const context = {
      world,
      gl,
      images,
      options,
      stats,
      modules,
      atlas: this.#atlas,
      viewUniforms: this.#view,
    };
    const features = modules.map((module) => module.create(context));
    const added = this.#groupsOf((shared) => features.flatMap((it) => it.painters?.(shared) ?? []));
    this.#features = features;
    this.#groups = [...this.#builtInGroups, ...added];
  }

  #forgetWorld(): void {
    for (const group of this.#groups) {
      group.feed?.dispose();
      group.feed = undefined;
      if (!this.#builtInGroups.includes(group)) group.painter.dispose();
    }
    for (const feature of this.features) feature.dispose?.();
    for (const { geometry } of [...this.#objects.values()].flat()) geometry.dispose();
    this.#objects.clear();
    this.#features = undefined;
    this.#groups = this.#builtInGroups;
  }

  #feedOf(group: DrawGroup): Feed | undefined {
    const world = this.#world;
    const { painter, onScreen } = group;
    if (!group.feed && world && Feed.isNeeded(world, painter.drawable, onScreen)) {
      group.feed = new Feed(world, painter.drawable, onScreen);
    }
    return group.feed;
  }

  #callsOf(group: DrawGroup, view: View): DrawCall[] {
    const { painter } = group;
    const feed = this.#feedOf(group);
    if (!feed?.read()) return [];
    for (const feature of this.features) feature.prepare?.(feed);
    if (painter.prepare?.(feed, view) === false) return [];
    feed.arrange(painter.cull?.(feed, view, this.#displaced));
    this.stats.uploadedBytes += feed.upload(this.gl, painter.uniforms);
    return feed.order.batches.map((batch) => {
      const plain = painter.brushFor(feed, batch, view);
      const restyle = (brush: Brush) => {
        for (const it of this.features) brush = it.restyle?.(brush, feed, batch) ?? brush;
        for (const it of this.features) brush = it.retouch?.(brush) ?? brush;
        return brush;
      };
      const brush = restyle(plain);
      return { feed, batch, brush, quads: plain.quads ? restyle(plain.quads) : brush };
    });
  }

  readonly #displaced = () => this.features.map((feature) => feature.displaced?.() ?? []);

  #objectsFor(calls: readonly PaintCall[]): LayeredObject[] {
    const uses = new Map<Brush, number>();
    return calls.map((call) => {
      const index = uses.get(call.brush) ?? 0;
      uses.set(call.brush, index + 1);
      const object = this.#objectFor(call, index);
      return { object, layer: call.batch.layer, onScreen: call.feed?.onScreen ?? false };
    });
  }

  #objectFor({ batch, brush }: PaintCall, index: number): Mesh | Points {
    const objects = this.#objects.get(brush) ?? [];
    this.#objects.set(brush, objects);
    while (objects.length <= index) {
      const parts = [new BufferGeometry(), brush.material] as const;
      objects.push(brush.vertices === 1 ? new Points(...parts) : new Mesh(...parts));
    }
    const object = objects[index];
    object.frustumCulled = false;
    object.geometry.setDrawRange(batch.start * brush.vertices, batch.count * brush.vertices);
    return object;
  }
}

function viewUniforms() {
  return {
    canvasSize: { value: new Vector2() },
    bars: { value: new Vector2() },
    viewCentre: { value: new Vector2() },
    viewCentreRest: { value: new Vector2() },
    viewShift: { value: new Vector2() },
    viewTurn: { value: new Vector2() },
    snaps: { value: false },
    viewScale: { value: 1 },
    screenScale: { value: 1 },
    pixelRatio: { value: 1 },
    longestStep: { value: 0 },
    tickLeft: { value: 0 },
  };
}

function setViewUniforms(
  uniforms: ReturnType<typeof viewUniforms>,
  view: View,
  alpha: number,
): void {
  const [x, y] = [Math.fround(view.x), Math.fround(view.y)];
  uniforms.canvasSize.value.set(view.width, view.height);
  uniforms.bars.value.set(view.barX, view.barY);
  uniforms.viewCentre.value.set(x, y);
  uniforms.viewCentreRest.value.set(view.x - x, view.y - y);
  uniforms.viewShift.value.copy(view.viewport?.shift ?? { x: 0, y: 0 });
  uniforms.viewTurn.value.set(Math.cos(view.angle), -Math.sin(view.angle));
  uniforms.snaps.value = view.snaps;
  uniforms.viewScale.value = view.scale;
  uniforms.screenScale.value = view.screenScale;
  uniforms.pixelRatio.value = view.pixelRatio;
  uniforms.longestStep.value = view.longestStep;
  uniforms.tickLeft.value = 1 - alpha;
}
