import { Random } from "tickloom";

/** In pixels. Positions are sprites' centres, from the canvas's top left. */
export const WIDTH = 800;
export const HEIGHT = 600;
export const BACKGROUND = "#101020";
export const SECONDS_A_FRAME = 1 / 60;
/** Pixels a frame, along each axis. */
const LONGEST_STEP = 2;

export interface Mover {
  x: number;
  y: number;
  speedX: number;
  speedY: number;
}

/** An engine with its sprites loaded. It runs no loop of its own. */
export interface Contender {
  readonly canvas: HTMLCanvasElement;
  /** Moves every sprite by a frame's time, and draws them all. */
  frame(): void;
  /** The same, for an engine whose `frame` shows a moment between two steps. */
  exactFrame?(): void;
  placeOf(index: number): [x: number, y: number];
}

/** If `isSorted`, a sprite that is lower on the canvas is drawn in front. */
export type Enter = (count: number, image: string, isSorted: boolean) => Promise<Contender>;

/**
 * The same for every engine. Each sprite stays on odd sixteenths of a pixel: software GL rounds to
 * sixteenths, and the engines differ over an edge that lands on a pixel's very centre.
 */
export function* movers(count: number): Generator<Mover> {
  const random = new Random(1);
  const eighths = (low: number, high: number) => Math.floor(8 * random.between(low, high)) / 8;
  const speed = () => eighths(-LONGEST_STEP, LONGEST_STEP) / SECONDS_A_FRAME;
  for (let index = 0; index < count; index++) {
    yield {
      x: eighths(0, WIDTH) + 1 / 16,
      y: eighths(0, HEIGHT) + 1 / 16,
      speedX: speed(),
      speedY: speed(),
    };
  }
}

/** The peers' game logic: straight lines, reflected at the canvas's edges. */
export function move(sprites: readonly Mover[]): void {
  for (let index = 0; index < sprites.length; index++) {
    const sprite = sprites[index];
    let x = sprite.x + sprite.speedX * SECONDS_A_FRAME;
    let y = sprite.y + sprite.speedY * SECONDS_A_FRAME;
    if (x < 0 || x > WIDTH) {
      x = x < 0 ? -x : 2 * WIDTH - x;
      sprite.speedX = -sprite.speedX;
    }
    if (y < 0 || y > HEIGHT) {
      y = y < 0 ? -y : 2 * HEIGHT - y;
      sprite.speedY = -sprite.speedY;
    }
    sprite.x = x;
    sprite.y = y;
  }
}

/** A see-through disc with a different colour on each side, so that a flip would show. */
export function spriteImage(size: number): string {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = size;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const shading = pen.createLinearGradient(0, 0, size / 2, size);
  shading.addColorStop(0, "#ffe040");
  shading.addColorStop(1, "#2040ffc0");
  pen.fillStyle = shading;
  pen.arc(size / 2, size / 2, size / 2, 0, 2 * Math.PI);
  pen.fill();
  return canvas.toDataURL();
}
