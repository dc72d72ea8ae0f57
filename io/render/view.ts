import type { Values } from "tickloom";
import type { Camera } from "tickloom/components/graphics";

export type CameraValues = Values<typeof Camera.fields>;

/** Off a half, where the edges of centred boxes often lie, so that neighbours round the same way. */
export const ROUNDING = 0.487;
const TURN = 2 * Math.PI;

/** A place in the world or on the screen: whatever gives it says which. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where the person watching has moved the view. It is no part of the world, so no replay sees it. */
export interface Viewer {
  /** Added to the camera's position, in the scene's units. */
  x: number;
  y: number;
  /** Multiplies the camera's zoom. */
  zoom: number;
}

/** How the world lands on the canvas. Pixels are the canvas's own, counted from its bottom left. */
export interface View {
  readonly width: number;
  readonly height: number;
  /** The canvas's pixels in one CSS pixel. */
  readonly pixelRatio: number;
  /** The width of a letterbox bar at each side, and the height of one above and below. */
  readonly barX: number;
  readonly barY: number;
  /** The point of the world in the middle of the canvas. */
  readonly x: number;
  readonly y: number;
  /** The camera's, in radians anticlockwise. */
  readonly angle: number;
  /** Whether entities are drawn at whole units. */
  readonly snaps: boolean;
  /** Pixels in a unit of the world. */
  readonly scale: number;
  /** Pixels in a unit of what is fixed to the screen. */
  readonly screenScale: number;
  /** Units. Whatever goes further in one tick has been put there, and is not drawn on the way. */
  readonly longestStep: number;
  readonly background: string;
  /** Whether the person watching has asked for less motion, so that shakes and flashes are to be calmed. */
  readonly reducedMotion: boolean;
  /** Absent if the view shows every layer, everywhere between the bars. */
  readonly viewport?: ViewportArea;
}

/** In the canvas's pixels, from its bottom left. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** What one of several cameras shows, and where. */
export interface ViewportArea extends Box {
  /** The entity that has the Viewport, or 0 for the main camera. */
  readonly id: number;
  readonly lowestLayer: number;
  readonly highestLayer: number;
  /** From the point of the world that the camera looks at to the view's `x` and `y`. */
  readonly shift: Point;
  /** Whether a shake of every camera shakes this one. */
  readonly shakes: boolean;
}

export function viewOf(
  camera: CameraValues,
  viewer: Viewer,
  canvas: HTMLCanvasElement,
  pixelRatio: number,
  reducedMotion = false,
): View {
  const [width, height] = sizeOf(canvas, pixelRatio, camera.pixelPerfect);
  return {
    width,
    height,
    pixelRatio,
    ...fitCamera(camera, viewer, width, height, pixelRatio),
    longestStep: longestStep(camera),
    background: camera.background,
    reducedMotion,
  };
}

/** How a camera fills so many pixels. */
export function fitCamera(
  camera: CameraValues,
  viewer: Viewer,
  width: number,
  height: number,
  pixelRatio: number,
) {
  const { fit, angle, pixelPerfect: snaps } = camera;
  // Less than a pixel to a unit has no whole number to go to.
  const whole = (scale: number, round = Math.round) => (snaps && scale >= 1 ? round(scale) : scale);
  const across = width / camera.width;
  const down = height / camera.height;
  let screenScale = whole(Math.min(across, down), Math.floor);
  if (fit === "cover") screenScale = whole(Math.max(across, down), Math.ceil);
  if (fit === "none") screenScale = whole(pixelRatio);
  const ownScale = whole(screenScale * camera.zoom);
  const scale = whole(ownScale * viewer.zoom);

  const bar = (pixels: number, units: number) =>
    fit === "letterbox" ? Math.max(0, Math.round((pixels - units * screenScale) / 2)) : 0;
  // Half of the world that shows. The simulation knows only of the camera's own width and height.
  const half = (pixels: number, units: number) =>
    (fit === "letterbox" ? units * screenScale : pixels) / ownScale / 2;
  // The middle of an odd number of pixels is half-way across one.
  const snapped = (at: number, pixels: number) =>
    snaps ? Math.floor(at + ROUNDING) + (pixels % 2) / 2 / scale : at;
  const x = within(camera.left, camera.right, camera.x, half(width, camera.width));
  const y = within(camera.bottom, camera.top, camera.y, half(height, camera.height));
  return {
    barX: bar(width, camera.width),
    barY: bar(height, camera.height),
    x: snapped(x + viewer.x, width),
    y: snapped(y + viewer.y, height),
    angle,
    snaps,
    scale,
    screenScale,
  };
}

/** The camera a share `alpha` of the way through a tick. */
export function cameraBetween<Lens extends CameraValues>(
  before: Lens,
  now: Lens,
  alpha: number,
): Lens {
  const isCut = Math.hypot(now.x - before.x, now.y - before.y) > longestStep(now);
  if (alpha >= 1 || isCut) return now;
  const mix = (key: "x" | "y" | "zoom") => before[key] + (now[key] - before[key]) * alpha;
  const swing = now.angle - before.angle;
  const angle = now.angle - (swing - TURN * Math.round(swing / TURN)) * (1 - alpha);
  return { ...now, x: mix("x"), y: mix("y"), zoom: mix("zoom"), angle };
}

/** The part of the canvas that a view is drawn in. */
export function boxOf({ viewport, width, height, barX, barY }: View): Box {
  return viewport ?? { x: barX, y: barY, width: width - 2 * barX, height: height - 2 * barY };
}

export function distanceTo({ x, y, width, height }: Box, point: Point): number {
  const gap = (at: number, size: number) => Math.max(0, -at, at - size);
  return Math.hypot(gap(point.x - x, width), gap(point.y - y, height));
}

export function showsLayer({ viewport }: View, layer: number): boolean {
  return !viewport || (layer >= viewport.lowestLayer && layer <= viewport.highestLayer);
}

/** The point of the world at a place on the canvas. */
export function worldAt(view: View, x: number, y: number): Point {
  const offset = turned(x - view.width / 2, y - view.height / 2, view.angle);
  return { x: view.x + offset.x / view.scale, y: view.y + offset.y / view.scale };
}

export function turned(x: number, y: number, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function isSameView(a: View, b: View): boolean {
  return (Object.keys(a) as (keyof View)[]).every((key) => a[key] === b[key]);
}

/** From the window's CSS pixels to the canvas's own. */
export function toCanvas(view: View, canvas: HTMLCanvasElement, client: Point): Point {
  const box = contentBox(canvas);
  return {
    x: ((client.x - box.left) / box.width) * view.width,
    y: (1 - (client.y - box.top) / box.height) * view.height,
  };
}

export function toClient(view: View, canvas: HTMLCanvasElement, world: Point): Point {
  const box = contentBox(canvas);
  const { x, y } = turned(world.x - view.x, world.y - view.y, -view.angle);
  return {
    x: box.left + (0.5 + (x * view.scale) / view.width) * box.width,
    y: box.top + (0.5 - (y * view.scale) / view.height) * box.height,
  };
}

/**
 * The canvas's width and height in its own pixels. `clientWidth` is rounded, so it can miss the
 * screen's pixels by one or two, and the browser then blurs the picture to fit. That shows in pixel art.
 */
function sizeOf(canvas: HTMLCanvasElement, ratio: number, isExact: boolean): number[] {
  const box = isExact ? canvas.getBoundingClientRect() : undefined;
  const side = (rounded: number, from = 0, to = rounded) => {
    // With a border or a CSS scale, the box is not the picture's.
    const exact = Math.abs(to - from - rounded) < 1;
    const pixels = exact ? Math.round(to * ratio) - Math.round(from * ratio) : rounded * ratio;
    return Math.max(1, Math.round(pixels));
  };
  return [
    side(canvas.clientWidth, box?.left, box?.right),
    side(canvas.clientHeight, box?.top, box?.bottom),
  ];
}

/** A picture that is wider than its limits is centred on them. */
function within(low: number, high: number, centre: number, half: number): number {
  if (high - low < 2 * half) return (low + high) / 2;
  return Math.min(Math.max(centre, low + half), high - half);
}

function longestStep({ width, height, zoom }: CameraValues): number {
  return Math.min(width, height) / zoom / 2;
}

/** Where the picture is in the window: inside any border, and after any CSS scaling. */
function contentBox(canvas: HTMLCanvasElement): DOMRect {
  const outer = canvas.getBoundingClientRect();
  const scaleX = outer.width / canvas.offsetWidth;
  const scaleY = outer.height / canvas.offsetHeight;
  return new DOMRect(
    outer.left + canvas.clientLeft * scaleX || 0,
    outer.top + canvas.clientTop * scaleY || 0,
    canvas.clientWidth * scaleX || 1,
    canvas.clientHeight * scaleY || 1,
  );
}
