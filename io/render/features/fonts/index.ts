import type { World } from "tickloom";
import type { Feature } from "../../feature.ts";
import type { ImageCache } from "../../pictures/image-cache.ts";
import { FontLibrary } from "./library.ts";

export { fonts as plugin } from "tickloom/systems/fonts";

/** The fonts are kept beside the images, so that they outlast a scene and a lost context. */
export function load(world: World, images: ImageCache): Promise<void> | undefined {
  const library = images.fonts instanceof FontLibrary ? images.fonts : new FontLibrary(images);
  images.fonts = library;
  return library.loadFor(world);
}

/** The painter of all other text draws these fonts' too. */
export function create(): Feature {
  return {};
}
