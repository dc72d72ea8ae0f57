import type { Place } from "tickloom";
import type { Picture, Size, Tile, Tileset } from "../../maps/model.ts";

/** A picture that the editor draws itself, from SVG elements. */
export function drawnPicture({ width, height }: Size, elements: string): Picture {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${elements}</svg>`;
  const file = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return { file, width, height, transparent: undefined };
}

export function plainColour(colour: string): Picture {
  return drawnPicture({ width: 1, height: 1 }, `<rect width="1" height="1" fill="${colour}"/>`);
}

/** Stands in for the editor's own icons, which we do not have: a plain square for each. */
export function iconSquares(size: Size, side: number): Picture {
  const square = `<rect x="1" y="1" width="${side - 2}" height="${side - 2}" fill="#ccc" fill-opacity="0.5"/>`;
  const pattern = `<pattern id="a" width="${side}" height="${side}" patternUnits="userSpaceOnUse">${square}</pattern>`;
  return drawnPicture(size, `${pattern}<rect width="100%" height="100%" fill="url(#a)"/>`);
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
