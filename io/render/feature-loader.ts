import { messageOf, type World } from "tickloom";
import { project } from "#tickloom-project";
import type { FeatureModule } from "./feature.ts";

/** Fetches the code that draws a scene's optional plugins, once for each plugin. */
export class FeatureLoader {
  /** The present scene's, in the order of its plugins, once all have loaded or failed. */
  modules: readonly FeatureModule[] | undefined;
  loading: Promise<void> = Promise.resolve();
  readonly #loaded = new Map<string, FeatureModule>();
  /** Tells a load that a later scene has replaced it. */
  #loads = 0;

  constructor(
    private readonly onLoaded: () => void,
    private readonly onError: (error: Error) => void = (error) => reportError(error),
  ) {}

  loadFor(world: World): void {
    const load = ++this.#loads;
    const { plugins } = world.scene.catalogue;
    const names = plugins.map(({ name }) => name);
    const missing = names.filter(
      (name) => Object.hasOwn(project.renderFeatures, name) && !this.#loaded.has(name),
    );
    // A game's own plugin may have the name of one of ours.
    const finish = () => {
      const loaded = names.flatMap((name) => this.#loaded.get(name) ?? []);
      this.modules = loaded.filter(({ plugin }) => plugins.includes(plugin));
    };

    this.modules = undefined;
    if (missing.length === 0) finish();
    this.loading = Promise.all(missing.map((name) => this.#fetch(name))).then(() => {
      if (load !== this.#loads || this.modules) return;
      finish();
      this.onLoaded();
    });
  }

  dispose(): void {
    this.#loads++;
  }

  async #fetch(name: string): Promise<void> {
    try {
      this.#loaded.set(name, await project.renderFeatures[name]());
    } catch (cause) {
      const message = `Cannot load the code that draws "${name}": ${messageOf(cause)}`;
      this.onError(new Error(message, { cause }));
    }
  }
}
