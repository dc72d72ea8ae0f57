import { messageOf, type World } from "tickloom";
import { project } from "#tickloom-project";
import type { FeatureModule } from "./feature.ts";
import type { ImageCache } from "./pictures/image-cache.ts";

/** Fetches the code that draws a scene's optional plugins, once for each plugin, and then their files. */
export class FeatureLoader {
  /** The present scene's, in the order of its plugins, once all have loaded or failed. */
  modules: readonly FeatureModule[] | undefined;
  loading: Promise<void> = Promise.resolve();
  readonly #loaded = new Map<string, FeatureModule>();
  /** Tells a load that a later scene has replaced it. */
  #loads = 0;

  constructor(
    private readonly images: ImageCache,
    private readonly onLoaded: () => void,
  ) {}

  loadFor(world: World): void {
    const load = ++this.#loads;
    const { plugins } = world.scene.catalogue;
    const names = plugins.map(({ name }) => name);
    const missing = names.filter(
      (name) => Object.hasOwn(project.renderFeatures, name) && !this.#loaded.has(name),
    );
    // It ends at once if there is nothing to wait for, so that a scene change drops no frame.
    const finish = async () => {
      if (missing.length > 0) await Promise.all(missing.map((name) => this.#fetch(name)));
      if (load !== this.#loads) return;
      const loaded = names.flatMap((name) => this.#loaded.get(name) ?? []);
      // A game's own plugin may have the name of one of ours.
      const modules = loaded.filter(({ plugin }) => plugins.includes(plugin));
      const files = modules.flatMap((module) => module.load?.(world, this.images) ?? []);
      if (files.length > 0) await Promise.all(files);
      if (load !== this.#loads) return;
      this.modules = modules;
      if (missing.length + files.length > 0) this.onLoaded();
    };

    this.modules = undefined;
    this.loading = finish();
  }

  dispose(): void {
    this.#loads++;
  }

  async #fetch(name: string): Promise<void> {
    try {
      this.#loaded.set(name, await project.renderFeatures[name]());
    } catch (cause) {
      const message = `Cannot load the code that draws "${name}": ${messageOf(cause)}`;
      const { onError = reportError } = this.images.options;
      onError(new Error(message, { cause }));
    }
  }
}
