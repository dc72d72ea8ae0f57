import { type IUniform, MathUtils, type Texture, Vector2, type WebGLRenderer } from "three";
import { packColour, type RowOf, type Rows } from "tickloom";
import type { Frames } from "tickloom/components/graphics";
import type { Picture } from "./image-cache.ts";
import { layOut, type Place, USUAL_PAGE } from "./layout.ts";
import { createPen, type Pen } from "./pen.ts";
import { type Cell, createPages, paste, Records } from "./textures.ts";

type Frame = RowOf<typeof Frames>;
type Pictures = ReadonlyMap<string, Picture>;

interface Sized {
  readonly name: string;
  readonly picture: Picture;
  /** In texels. */
  readonly width: number;
  readonly height: number;
  /** Texels in one of the picture's pixels. */
  readonly density: number;
}

/** All of a scene's pictures in one texture, and where each frame is in it. */
export class SpriteAtlas {
  /** Shared by the painters of the world and of the screen, since either may repack the atlas. */
  readonly uniforms: Record<"pages" | "records", IUniform<Texture | null>> & {
    pageSize: IUniform<Vector2>;
  } = { pages: { value: null }, records: { value: null }, pageSize: { value: new Vector2(1, 1) } };
  hasVectors = false;
  #pictures: Pictures | undefined;
  /** For each SVG, the texels that a pixel has been found to need. It only grows. */
  readonly #densities = new Map<string, number>();
  #isStale = false;

  constructor(private readonly gl: WebGLRenderer) {}

  show(pictures: Pictures): void {
    if (pictures === this.#pictures) return;
    this.#pictures = pictures;
    this.hasVectors = [...pictures.values()].some(isVector);
    this.#densities.clear();
    this.#isStale = true;
  }

  /** Has an SVG drawn again if it is on screen larger than its copy here. */
  demand(name: string, density: number): void {
    const picture = this.#pictures?.get(name);
    if (!picture || !isVector(picture)) return;
    const most = MathUtils.floorPowerOfTwo(USUAL_PAGE / Math.max(...sizeOf(picture)));
    const wanted = Math.min(most, MathUtils.ceilPowerOfTwo(density));
    if (!(wanted > (this.#densities.get(name) ?? 1))) return;
    this.#densities.set(name, wanted);
    this.#isStale = true;
  }

  update(frames: Rows<Frame>): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    this.dispose();
    const sized = [...(this.#pictures ?? [])].map(([name, picture]) =>
      this.#measure(name, picture),
    );
    const { width, height, pages: count, places } = layOut(sized);
    const pages = createPages(width, height, count, true);
    for (const [index, image] of sized.entries()) {
      pages.mipmapsAutoUpdate = index === sized.length - 1;
      paste(this.gl, rasterise(image, places[index].isTransposed).canvas, pages, places[index]);
    }

    const indexOf = new Map(sized.map(({ name }, index) => [name, index]));
    const records = new Records(frames.names.length + 1);
    for (let code = 1; code <= frames.names.length; code++) {
      const index = indexOf.get(frames.at(code).image);
      if (index !== undefined)
        records.set(code, ...recordOf(frames.at(code), sized[index], places[index]));
    }
    this.uniforms.pages.value = pages;
    this.uniforms.records.value = records.texture;
    this.uniforms.pageSize.value.set(width, height);
  }

  dispose(): void {
    this.uniforms.pages.value?.dispose();
    this.uniforms.records.value?.dispose();
  }

  #measure(name: string, picture: Picture): Sized {
    const [width, height] = sizeOf(picture);
    const room = this.gl.capabilities.maxTextureSize / Math.max(width, height);
    const density = Math.min(this.#densities.get(name) ?? 1, room);
    const texels = (pixels: number) => Math.max(1, Math.round(pixels * density));
    return { name, picture, density, width: texels(width), height: texels(height) };
  }
}

/** A frame as the sprite shader reads it. */
function recordOf(frame: Frame, image: Sized, place: Place): Cell[] {
  const { density } = image;
  const whole = frame.trim ?? { x: 0, y: 0, width: frame.width, height: frame.height };
  const [across, down] = frame.rotated ? [frame.height, frame.width] : [frame.width, frame.height];
  const [left, top] = [frame.x * density, frame.y * density];
  // A frame written by hand may reach past its picture, and must not show the neighbour there.
  const width = Math.min(across * density, image.width - left);
  const height = Math.min(down * density, image.height - top);
  if (width < 0.5 || height < 0.5) return [];
  // The shader swaps x and y back only as it reads a texel.
  const [x, y] = place.isTransposed ? [place.y, place.x] : [place.x, place.y];
  return [
    [x + left, y + top, width, height],
    [
      whole.x / whole.width,
      whole.y / whole.height,
      (whole.x + frame.width) / whole.width,
      (whole.y + frame.height) / whole.height,
    ],
    [whole.width, whole.height, frame.pivotShift?.x ?? 0, frame.pivotShift?.y ?? 0],
    [
      place.page,
      Number(frame.rotated),
      Number(image.picture.row.pixelArt),
      Number(place.isTransposed),
    ],
  ];
}

/** An SVG marked as pixel art is drawn once, at its own size. */
function isVector({ source, row }: Picture): boolean {
  return source instanceof HTMLImageElement && !row.pixelArt;
}

function sizeOf({ source, row }: Picture): [width: number, height: number] {
  if (source instanceof ImageBitmap) return [source.width, source.height];
  return [row.width ?? source.naturalWidth, row.height ?? source.naturalHeight];
}

function rasterise({ picture, width, height }: Sized, isTransposed: boolean): Pen {
  const pen = isTransposed ? createPen(height, width) : createPen(width, height);
  if (isTransposed) pen.setTransform(0, 1, 1, 0, 0, 0);
  pen.drawImage(picture.source, 0, 0, width, height);
  if (picture.row.transparent === undefined) return pen;
  const image = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  const pixels = new DataView(image.data.buffer);
  const key = packColour(picture.row.transparent);
  for (let at = 0; at < pixels.byteLength; at += 4) {
    if (pixels.getUint32(at) === key) pixels.setUint32(at, 0);
  }
  pen.putImageData(image, 0, 0);
  return pen;
}
