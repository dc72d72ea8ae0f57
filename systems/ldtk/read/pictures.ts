import type { Expansion, Place } from "tickloom";
import { imageSize } from "../../graphics/image-size.ts";
import { readNamed } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Picture, Size, Tile, Tileset } from "../../maps/model.ts";

const ASEPRITE = /\.(ase|aseprite)$/i;

/** For an Aseprite file, it reads the PNG of the same name that lies beside it. */
export async function readPicture(scene: Expansion, named: string, from: Place): Promise<Picture> {
  const file = named.replace(ASEPRITE, ".png");
  const askForPng = () =>
    refuse(
      from,
      `Aseprite files cannot be read. Export "${scene.fileName(named)}" as a PNG, to "${scene.fileName(file)}". The project need not change.`,
    );
  const size = await (file === named
    ? readNamed(scene, file, "image", from, imageSize)
    : scene.readFile(file).then(imageSize).catch(askForPng));
  return { file, ...size, transparent: undefined };
}

/** A picture that the editor draws itself, from SVG elements. */
export function drawnPicture({ width, height }: Size, elements: string): Picture {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${elements}</svg>`;
  const file = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return { file, width, height, transparent: undefined };
}

export function plainColour(colour: string): Picture {
  return drawnPicture({ width: 1, height: 1 }, `<rect width="1" height="1" fill="${colour}"/>`);
}

/** The whole of a picture as a tile. `name` tells its frame from the map's others. */
export function tileOf(picture: Picture, name: string, place: Place): Tile {
  const tileset: Tileset = {
    name,
    offset: { x: 0, y: 0 },
    alignment: { x: 0, y: 0 },
    fillsCell: false,
    keepsAspect: false,
    isCollection: false,
    tile: () => undefined,
  };
  const { width, height } = picture;
  const described = { class: "", properties: new Map(), place };
  return {
    ...described,
    tileset,
    id: 0,
    picture,
    x: 0,
    y: 0,
    width,
    height,
    shapes: [],
    animation: [],
  };
}

/** A rectangle of a tile's picture. Its frame is named by where it is. */
export function cropped(tile: Tile, x: number, y: number, width: number, height: number): Tile {
  const isSame = x === tile.x && y === tile.y && width === tile.width && height === tile.height;
  return isSame ? tile : { ...tile, id: `${x},${y},${width},${height}`, x, y, width, height };
}
