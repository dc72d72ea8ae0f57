import type { Values } from "tickloom";
import type { Camera } from "tickloom/components/graphics";

export type CameraValues = Values<typeof Camera.fields>;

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
  /** Pixels in a unit of the world. */
  readonly scale: number;
  /** Pixels in a unit of what is fixed to the screen. */
  readonly screenScale: number;
  /** Units. Whatever goes further in one tick has been put there, and is not drawn on the way. */
  readonly longestStep: number;
  readonly background: string;
  /** Whether the person watching has asked for less motion, so that shakes and flashes are to be calmed. */
  readonly reducedMotion: boolean;
}

export function viewOf(
  camera: CameraValues,
  viewer: Viewer,
  canvas: HTMLCanvasElement,
  wantedRatio: number,
  reducedMotion = false,
): View {
  const width = Math.max(1, Math.round(canvas.clientWidth * wantedRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * wantedRatio));
  const across = width / camera.width;
  const down = height / camera.height;
  const fit = camera.fit === "cover" ? Math.max : Math.min;
  const screenScale = camera.fit === "none" ? wantedRatio : fit(across, down);
  const bar = (pixels: number, units: number) =>
    camera.fit === "letterbox" ? Math.max(0, Math.round((pixels - units * screenScale) / 2)) : 0;
  // Half of the world that shows. The simulation knows only of the camera's own width and height.
  const half = (pixels: number, units: number) =>
    (camera.fit === "letterbox" ? units : pixels / screenScale) / camera.zoom / 2;
  return {
    width,
    height,
    pixelRatio: wantedRatio,
    barX: bar(width, camera.width),
    barY: bar(height, camera.height),
    x: within(camera.left, camera.right, camera.x, half(width, camera.width)) + viewer.x,
    y: within(camera.bottom, camera.top, camera.y, half(height, camera.height)) + viewer.y,
    scale: screenScale * camera.zoom * viewer.zoom,
    screenScale,
    longestStep: longestStep(camera),
    background: camera.background,
    reducedMotion,
  };
}

/** The camera a share `alpha` of the way through a tick. */
export function cameraBetween(
  before: CameraValues,
  now: CameraValues,
  alpha: number,
): CameraValues {
  const isCut = Math.hypot(now.x - before.x, now.y - before.y) > longestStep(now);
  if (alpha >= 1 || isCut) return now;
  const mix = (key: "x" | "y" | "zoom") => before[key] + (now[key] - before[key]) * alpha;
  return { ...now, x: mix("x"), y: mix("y"), zoom: mix("zoom") };
}

export function isSameView(a: View, b: View): boolean {
  return (Object.keys(a) as (keyof View)[]).every((key) => a[key] === b[key]);
}

export function toWorld(view: View, canvas: HTMLCanvasElement, client: Point): Point {
  const box = contentBox(canvas);
  return {
    x: view.x + (((client.x - box.left) / box.width - 0.5) * view.width) / view.scale,
    y: view.y - (((client.y - box.top) / box.height - 0.5) * view.height) / view.scale,
  };
}

export function toClient(view: View, canvas: HTMLCanvasElement, world: Point): Point {
  const box = contentBox(canvas);
  return {
    x: box.left + (0.5 + ((world.x - view.x) * view.scale) / view.width) * box.width,
    y: box.top + (0.5 - ((world.y - view.y) * view.scale) / view.height) * box.height,
  };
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
