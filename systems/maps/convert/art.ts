import { Clips, Frames, Images } from "tickloom/components/graphics";
import { colourOf } from "../colours.ts";
import { refuse } from "../limits.ts";
import type { ImageLayer, Layer, Lettering, Look, MapObject, Picture, Tile } from "../model.ts";
import type { Components, Conversion, Values } from "./conversion.ts";
import type { Stamp } from "./geometry.ts";
import { repeats, styleOf } from "./style.ts";

const ALIGNS = { left: "left", justify: "left", center: "centre", right: "right" };

/** A layer, with the number that its drawables are drawn at. */
export type Stacked<Kind extends Layer = Layer> = Kind & { readonly depth: number };

/** The Sprite, and any Animation, that draw a tile. */
export function tileArt(
  conversion: Conversion,
  stamp: Stamp,
  layer: Stacked,
  opacity = 1,
): Components {
  const { tile, flipX, flipY, flipDiagonal } = stamp.oriented;
  const clip = clipOf(conversion, tile);
  const Sprite = {
    frame: frameOf(conversion, tile),
    width: conversion.length(stamp.width),
    height: conversion.length(stamp.height),
    flipX,
    flipY,
    flipDiagonal,
    ...lookOf(layer, opacity * (stamp.oriented.opacity ?? 1)),
  };
  return { Sprite, ...(clip && { Animation: { clip } }), ...styleOf(conversion, layer) };
}

/** The drawable that shows a look, on an entity at the point that the look counts from. */
export function lookArt(conversion: Conversion, look: Look, layer: Stacked): Components {
  const { tile, width, height, repeatsFrom, borders } = look;
  const box = {
    frame: frameOf(conversion, tile),
    width: conversion.length(width),
    height: conversion.length(height),
    pivotX: 0.5 - look.x / width,
    pivotY: 0.5 + look.y / height,
    ...lookOf(layer, look.opacity),
  };
  if (borders)
    return { NineSlice: { ...box, ...borders, pixelSize: conversion.length(1), fill: "tile" } };
  if (!repeatsFrom) return { Sprite: box };
  const { x: offsetX, y: offsetY } = conversion.offset(repeatsFrom);
  return {
    RepeatingSprite: { ...box, tileWidth: conversion.length(tile.width), offsetX, offsetY },
  };
}

export function addImageLayer(conversion: Conversion, layer: Stacked<ImageLayer>): void {
  const { picture, offset, place } = layer;
  if (layer.look) {
    const art = { ...lookArt(conversion, layer.look, layer), ...styleOf(conversion, layer) };
    const components = { Position: conversion.position(offset), ...art };
    conversion.scene.addEntity({ name: conversion.freshName(layer.name), components }, place);
  }
  if (!picture || layer.opacity === 0) return;
  const { width, height } = picture;
  const frame = addImage(conversion, conversion.freshName(`${layer.name} image`), picture);
  conversion.scene.addRow(Frames, frame, { image: frame, width, height }, place);
  const Position = conversion.position({ x: offset.x + width / 2, y: offset.y + height / 2 });
  const size = { width: conversion.length(width), height: conversion.length(height) };
  const look = { frame, ...size, ...lookOf(layer) };
  const drawable: Components = repeats(layer)
    ? {
        RepeatingSprite: {
          ...look,
          tileWidth: size.width,
          tileHeight: size.height,
          endlessX: layer.repeats?.x,
          endlessY: layer.repeats?.y,
        },
      }
    : { Sprite: look };
  const components = { Position, ...drawable, ...styleOf(conversion, layer) };
  conversion.scene.addEntity({ name: frame, components }, place);
}

export function textArt(
  conversion: Conversion,
  lettering: Lettering,
  object: MapObject,
  layer: Stacked,
): Components {
  const colour = lettering.color;
  const alpha = (Number.parseInt(colour.slice(7), 16) / 255) * layer.opacity * object.opacity;
  const Text = {
    value: lettering.text,
    font:
      lettering.fontfamily === "sans-serif"
        ? "sans-serif"
        : `${JSON.stringify(lettering.fontfamily)}, sans-serif`,
    size: conversion.length(lettering.pixelsize),
    colour: colour.slice(0, 7) + colourOf([alpha]).slice(1),
    weight: lettering.bold ? 700 : 400,
    wrap: lettering.wrap ? conversion.length(object.width) : 0,
    ...(lettering.italic && { italic: true }),
    ...(lettering.underline && { underline: true }),
    ...(lettering.strikeout && { strikeout: true }),
    ...(lettering.kerning === false && { kerning: false }),
    ...(lettering.halign === "justify" && { justify: true }),
    align: ALIGNS[lettering.halign],
    verticalAlign: lettering.valign === "center" ? "middle" : lettering.valign,
    layer: layer.depth,
  };
  return { Text };
}

function lookOf(layer: Stacked, opacity = 1): Values {
  return { tint: colourOf(layer.tint), opacity: layer.opacity * opacity, layer: layer.depth };
}

function addImage({ scene, settings }: Conversion, name: string, picture: Picture): string {
  const { file, width, height, transparent } = picture;
  scene.addRow(Images, name, {
    file,
    width,
    height,
    pixelArt: settings.pixelArt,
    ...(transparent && { transparent }),
  });
  return name;
}

export function frameNameOf({ artName }: Conversion, { tileset, id }: Tile): string {
  return `${artName}/${tileset.name}/${id}`;
}

export function frameOf(conversion: Conversion, tile: Tile): string {
  const { tileset, picture, x, y, width, height } = tile;
  const sheet = `${conversion.artName}/${tileset.name}`;
  const name = frameNameOf(conversion, tile);
  const image = addImage(conversion, tileset.isCollection ? name : sheet, picture);
  conversion.scene.addRow(Frames, name, { image, x, y, width, height }, tile.place);
  return name;
}

/** As in Tiled, an animation stops for good at a frame that lasts no time. */
function clipOf(conversion: Conversion, tile: Tile): string | undefined {
  const { animation, tileset, place } = tile;
  if (animation.length === 0) return undefined;
  const stop = animation.findIndex(({ duration }) => duration === 0);
  const played = stop === -1 ? animation : animation.slice(0, stop + 1);
  const frames = played.map(({ tileid }, index) => {
    const from = place.at("animation", index);
    const frame = tileset.tile(tileid) ?? refuse(from, `the tileset has no tile ${tileid}.`);
    return frameOf(conversion, frame);
  });
  const seconds = played.map(({ duration }) => (duration || 1) / 1000);
  const name = frameOf(conversion, tile);
  conversion.scene.addRow(Clips, name, { frames, seconds, loop: stop === -1 }, place);
  return name;
}
