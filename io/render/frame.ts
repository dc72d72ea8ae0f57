import type { WebGLRenderer } from "three";
import { packColour } from "tickloom";
import type { Feature, LayeredObject } from "./feature.ts";
import type { GpuScene } from "./gpu-scene.ts";
import { compileForCamera } from "./painters/plain-camera.ts";
import type { RenderStats } from "./stats.ts";
import { type Box, boxOf, showsLayer, type View, type Viewer } from "./view.ts";

/** What one frame is to show. */
export interface Shot {
  /** The main camera's view, which gives the canvas's size, its bars and its background. */
  readonly main: View;
  /** From the lowest to the topmost. There is at least one. */
  readonly views: readonly View[];
  readonly alpha: number;
}

export function viewsOf(
  features: readonly Feature[],
  main: View,
  alpha: number,
  viewer: Viewer,
): readonly View[] {
  return features.find(({ views }) => views)?.views?.(main, alpha, viewer) ?? [main];
}

/** Draws the world once for each camera, and then what is fixed to the screen. */
export function drawFrame(
  gl: WebGLRenderer,
  scene: GpuScene,
  { main, views, alpha }: Shot,
  stats: RenderStats,
): void {
  const { features } = scene;
  let objects: readonly LayeredObject[] = [];

  function prepare(view: View): void {
    objects = scene.prepare(view, alpha);
    compileForCamera(objects, view);
  }

  /** Without features there is one camera and nothing before the screen's things, so one pass does. */
  function drawPlainly(): void {
    prepare(main);
    clear(gl, main);
    scene.render(objects);
  }

  function drawWorld(): void {
    clear(gl, main);
    for (let view of views) {
      for (const feature of features) view = feature.displace?.(view, alpha) ?? view;
      prepare(view);
      clipTo(gl, boxOf(view));
      scene.render(objects.filter((it) => !it.onScreen && isShown(view, it.layer)));
    }
  }

  function drawScreen(): void {
    clipTo(gl, boxOf(main));
    scene.render(objects.filter(({ onScreen }) => onScreen));
  }

  const canvas = gl.domElement;
  const { width, height } = main;
  if (canvas.width !== width || canvas.height !== height) gl.setSize(width, height, false);
  gl.info.reset();
  stats.uploadedBytes = 0;
  const composer = features.find(({ compose }) => compose);
  if (features.length === 0) drawPlainly();
  else if (!composer?.compose?.({ view: main, alpha, drawWorld, drawScreen })) {
    drawWorld();
    drawScreen();
  }
  stats.frames++;
  stats.drawCalls = gl.info.render.calls;
}

/** Fills the present target with a view's bars and background, and clips to what is between the bars. */
export function clear(gl: WebGLRenderer, view: View): void {
  gl.setViewport(0, 0, view.width, view.height);
  if (view.barX > 0 || view.barY > 0) {
    gl.setScissorTest(false);
    fill(gl, "#000000");
  }
  clipTo(gl, boxOf(view));
  fill(gl, view.background);
}

export function clipTo(gl: WebGLRenderer, { x, y, width, height }: Box): void {
  const canvas = gl.domElement;
  gl.setScissor(x, y, width, height);
  gl.setScissorTest(width < canvas.width || height < canvas.height);
}

/** The red, green, blue and opacity of a packed colour, each from 0 to 1. */
export function channelsOf(packed: number): number[] {
  return [24, 16, 8, 0].map((shift) => ((packed >>> shift) & 0xff) / 255);
}

/** What is under, over or between the layers shows in any range of them. */
function isShown(view: View, layer: number): boolean {
  return !Number.isInteger(layer) || showsLayer(view, layer);
}

/** Not through `setClearColor`, which would take the colour to linear light and back. */
function fill(gl: WebGLRenderer, colour: string): void {
  const [red, green, blue] = channelsOf(packColour(colour));
  gl.state.buffers.color.setClear(red, green, blue, 1, false);
  gl.clear(true, false, false);
}
