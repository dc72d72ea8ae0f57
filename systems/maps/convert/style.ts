import type { ImageLayer, Inherited, Layer, Look } from "../model.ts";
import type { Components, Conversion } from "./conversion.ts";

/** The components that make a layer's drawables scroll and blend as it does. */
export function styleOf(conversion: Conversion, layer: Inherited): Components {
  const { x, y } = conversion.position(conversion.map.parallaxOrigin ?? { x: 0, y: 0 });
  return {
    ...(scrolls(layer) && { Parallax: { ...layer.parallax, originX: x, originY: y } }),
    ...(layer.blend !== "normal" && { Blend: { mode: layer.blend } }),
  };
}

export function repeats(layer: ImageLayer): boolean {
  return Boolean(layer.repeats?.x || layer.repeats?.y);
}

/** A scene gets these plugins only if its map needs them, so no other game downloads them. */
export async function addStylePlugins({ scene, map }: Conversion): Promise<void> {
  for (const layer of map.layers) {
    if (scrolls(layer) || layer.blend !== "normal") await scene.addPlugin("layers", layer.place);
    if (layer.kind === "image" && repeats(layer)) await scene.addPlugin("repeating", layer.place);
    const looks = looksIn(layer);
    if (looks.some((look) => look?.repeatsFrom)) await scene.addPlugin("repeating", layer.place);
    if (looks.some((look) => look?.borders)) await scene.addPlugin("nine-slice", layer.place);
  }
}

function looksIn(layer: Layer): (Look | undefined)[] {
  if (layer.kind === "tiles") return [];
  return layer.kind === "image" ? [layer.look] : layer.objects.map(({ look }) => look);
}

function scrolls({ parallax }: Inherited): boolean {
  return parallax.x !== 1 || parallax.y !== 1;
}
