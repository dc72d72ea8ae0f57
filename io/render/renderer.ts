import { WebGLRenderer } from "three";
import type { Engine, Frame, Io, World } from "tickloom";
import { drawnCamera } from "./corrections.ts";
import { FeatureLoader } from "./feature-loader.ts";
import { drawFrame, viewsOf } from "./frame.ts";
import { GpuScene } from "./gpu-scene.ts";
import { ImageCache, type ImageOptions } from "./pictures/image-cache.ts";
import type { RenderStats } from "./stats.ts";
import {
  boxOf,
  type CameraValues,
  cameraBetween,
  distanceTo,
  isSameView,
  type Point,
  toCanvas,
  toClient,
  type View,
  type Viewer,
  viewOf,
  worldAt,
} from "./view.ts";

/** How sharply `createRenderer` draws, and how it loads images. */
export interface RendererOptions extends ImageOptions {
  /** The canvas's pixels in a CSS pixel. By default, the screen's. */
  readonly pixelRatio?: number;
  /** Whether to calm shakes and flashes. By default, as the player's `prefers-reduced-motion` says. */
  readonly reducedMotion?: boolean;
}

/** Draws whatever engine it is an IO of. CSS sets the canvas's size, and the renderer follows it. */
export function createRenderer(canvas: HTMLCanvasElement, options: RendererOptions = {}): Renderer {
  return new Renderer(canvas, options);
}

/** The IO that draws a world on a canvas with WebGL, as `createRenderer` makes it. */
export class Renderer implements Io {
  /** Pans and zooms the view without touching the world. Set its fields, or use `panBy` and `zoomAt`. */
  readonly viewer: Viewer = { x: 0, y: 0, zoom: 1 };
  readonly #stats: RenderStats = { frames: 0, drawCalls: 0, drawn: 0, uploadedBytes: 0 };
  readonly #gl: WebGLRenderer;
  readonly #images: ImageCache;
  readonly #features: FeatureLoader;
  readonly #listening = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.draw());
  readonly #prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");
  #reducedMotion: boolean | undefined;
  /** Undefined while the context is lost. */
  #gpuScene: GpuScene | undefined;
  #world: World | undefined;
  #camera: CameraValues | undefined;
  /** As the last tick began. Undefined after a jump, when there is nothing to draw the way from. */
  #cameraBefore: CameraValues | undefined;
  #alpha = 1;
  /** What is on the canvas. Undefined once that is out of date. */
  #shown: { readonly view: View; readonly alpha: number } | undefined;
  /** From the start of a tick until it is complete, which a scene's fetch can put off. */
  #isMidTick = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly options: RendererOptions,
  ) {
    // Otherwise a canvas with no size in CSS would grow each time that its pixels were counted.
    canvas.style.contain = "size";
    canvas.style.containIntrinsicSize ||= `${canvas.width}px ${canvas.height}px`;
    this.#gl = new WebGLRenderer({ canvas, depth: false, powerPreference: "high-performance" });
    this.#reducedMotion = options.reducedMotion;
    this.#gl.autoClear = false;
    this.#gl.sortObjects = false;
    this.#gl.info.autoReset = false;
    this.#images = new ImageCache(options, () => this.#redraw());
    this.#features = new FeatureLoader(this.#images, () => this.#onFeaturesLoaded());
    this.#openGpuScene();

    const { signal } = this.#listening;
    canvas.addEventListener("webglcontextlost", () => this.#closeGpuScene(), { signal });
    canvas.addEventListener("webglcontextrestored", () => this.#openGpuScene(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#onFontsLoaded(), { signal });
    this.#resizes.observe(canvas);
  }

  /** Whether each of the scene's images and fonts has loaded or failed. Until then no sprite is drawn. */
  get ready(): boolean {
    return this.#images.pictures !== undefined && this.#features.modules !== undefined;
  }

  /** @internal */
  get gl(): WebGLRenderer {
    return this.#gl;
  }

  get stats(): Readonly<RenderStats> {
    return this.#stats;
  }

  /** Whether shakes and flashes are calmed. Set it from a game's own setting; `undefined` follows the system's. */
  get reducedMotion(): boolean {
    return this.#reducedMotion ?? this.#prefersCalm.matches;
  }

  set reducedMotion(value: boolean | undefined) {
    this.#reducedMotion = value;
  }

  /** Resolves once the present scene is `ready`. */
  async whenReady(): Promise<void> {
    for (let awaited: Promise<void> | undefined; awaited !== this.#images.loading; ) {
      awaited = this.#images.loading;
      await Promise.all([awaited, this.#features.loading]);
    }
  }

  /**
   * The point of the world under a point of the window, such as a pointer event's. With several
   * cameras, it is as seen in `viewport` (an entity, or 0 for the main camera), or else in the one there.
   */
  toWorld(clientX: number, clientY: number, viewport?: number): Point {
    const view = viewport === undefined ? this.#viewAt(clientX, clientY) : this.#viewOf(viewport);
    return view ? this.#worldAt(view, clientX, clientY) : { x: 0, y: 0 };
  }

  /** The reverse of `toWorld`: CSS pixels from the window's top left, by default in the first viewport. */
  toScreen(x: number, y: number, viewport?: number): Point {
    const view = this.#viewOf(viewport);
    return view ? toClient(view, this.canvas, { x, y }) : { x: 0, y: 0 };
  }

  /** The entity whose Viewport is at a point of the window, or 0 for the main camera. */
  viewportAt(clientX: number, clientY: number): number {
    return this.#viewAt(clientX, clientY)?.viewport?.id ?? 0;
  }

  /** Drags the picture by this many CSS pixels, rightward and downward. */
  panBy(right: number, down: number): void {
    const [view] = this.views();
    if (view) this.#drag(this.#worldAt(view, 0, 0), this.#worldAt(view, right, down));
  }

  /** Magnifies the picture about a point of the window. */
  zoomAt(clientX: number, clientY: number, factor: number): void {
    const first = this.#viewOf()?.viewport?.id ?? 0;
    // While the main camera shows, it alone is the viewer's to move.
    const viewport = first && this.viewportAt(clientX, clientY);
    const held = this.toWorld(clientX, clientY, viewport);
    this.viewer.zoom *= factor;
    this.#drag(held, this.toWorld(clientX, clientY, viewport));
  }

  /** @internal Each camera's view, from the lowest to the topmost. They do not shake. */
  views(): readonly View[] {
    const main = this.#view();
    return main ? viewsOf(this.#gpuScene?.features ?? [], main, this.#alpha, this.viewer) : [];
  }

  /** Draws now, unless the canvas is up to date. The engine has this done in every frame. */
  draw(): void {
    const gpuScene = this.#gpuScene;
    const view = this.#view();
    // Without its lights or its sorting, a scene would flash by looking wrong.
    if (!gpuScene || !view || this.#isMidTick || !this.#features.modules) return;
    const shown = this.#shown;
    const alpha = this.#alpha;
    if (shown?.alpha === alpha && isSameView(shown.view, view) && !gpuScene.wantsRedraw) return;
    const views = viewsOf(gpuScene.features, view, alpha, this.viewer);
    drawFrame(this.#gl, gpuScene, { main: view, views, alpha }, this.#stats);
    this.#shown = { view, alpha };
  }

  /** @internal For hot reload: fetches the scene's images and fonts again. */
  reloadImages(): void {
    this.#images.dispose();
    if (this.#world) this.#loadFor(this.#world);
  }

  /** Frees all that the renderer holds. The canvas can be given to another. */
  dispose(): void {
    this.#listening.abort();
    this.#resizes.disconnect();
    this.#closeGpuScene();
    this.#images.dispose();
    this.#features.dispose();
    this.#gl.resetState();
    this.#gl.dispose();
    this.#world = undefined;
  }

  onReset({ world }: Engine): void {
    if (this.#listening.signal.aborted) return;
    if (world.scene !== this.#world?.scene) this.#loadFor(world);
    this.#cameraBefore = undefined;
    this.#alpha = 1;
    this.#show(world);
  }

  onTickStart(): void {
    this.#cameraBefore = this.#camera;
    this.#gpuScene?.beginTick();
    this.#isMidTick = true;
  }

  onTickEnd({ world }: Engine): void {
    this.#show(world);
  }

  onFrameEnd(_engine: Engine, { alpha }: Frame): void {
    this.#alpha = this.#cameraBefore ? alpha : 1;
    this.draw();
  }

  /** No frame follows a stop, so the last state is drawn here. */
  onEngineStop(engine: Engine): void {
    this.onReset(engine);
    this.draw();
  }

  #loadFor(world: World): void {
    this.#images.loadFor(world);
    this.#features.loadFor(world);
  }

  #show(world: World): void {
    this.#world = world;
    this.#camera = drawnCamera(world);
    this.#gpuScene?.show(world, this.#features.modules);
    this.#shown = undefined;
    this.#isMidTick = false;
  }

  #view(): View | undefined {
    const now = this.#camera;
    if (!now) return undefined;
    const camera = cameraBetween(this.#cameraBefore ?? now, now, this.#alpha);
    const { clientWidth, clientHeight } = this.canvas;
    const sharpest = this.#gl.capabilities.maxTextureSize / Math.max(clientWidth, clientHeight);
    const ratio = Math.min(this.options.pixelRatio ?? devicePixelRatio, sharpest);
    return viewOf(camera, this.viewer, this.canvas, ratio, this.reducedMotion);
  }

  #viewOf(id?: number): View | undefined {
    const views = this.views();
    return views.find(({ viewport }) => viewport?.id === id) ?? views[0];
  }

  /** Off every viewport, as in a drag that leaves the canvas, it is the nearest. */
  #viewAt(x: number, y: number): View | undefined {
    const views = this.views();
    if (views.length < 2) return views[0];
    const place = toCanvas(views[0], this.canvas, { x, y });
    const gaps = views.map((view) => distanceTo(boxOf(view), place));
    return views[gaps.lastIndexOf(Math.min(...gaps))];
  }

  #worldAt(view: View, clientX: number, clientY: number): Point {
    const { x, y } = toCanvas(view, this.canvas, { x: clientX, y: clientY });
    return worldAt(view, x, y);
  }

  #drag(from: Point, to: Point): void {
    this.viewer.x += from.x - to.x;
    this.viewer.y += from.y - to.y;
  }

  #redraw(): void {
    this.#shown = undefined;
    this.draw();
  }

  #onFeaturesLoaded(): void {
    if (this.#world) this.#gpuScene?.show(this.#world, this.#features.modules);
    this.#redraw();
  }

  #onFontsLoaded(): void {
    this.#gpuScene?.onFontsLoaded();
    this.#redraw();
  }

  #openGpuScene(): void {
    this.#gpuScene = new GpuScene(this.#gl, this.#images, this.#stats, this.options);
    if (this.#world) this.#gpuScene.show(this.#world, this.#features.modules);
    this.#redraw();
  }

  #closeGpuScene(): void {
    this.#gpuScene?.dispose();
    this.#gpuScene = undefined;
  }
}
