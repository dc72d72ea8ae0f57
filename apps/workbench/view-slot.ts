import { messageOf } from "tickloom";
import type { BrowserHost, Stage, View } from "tickloom/io/browser";

export async function importView(host: BrowserHost, path: string): Promise<View> {
  const module: { default?: View } = await host.importModule(path).catch((error) => {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
  });
  if (typeof module.default === "function") return module.default;
  throw new Error(`${path}: a view needs \`export default defineView(...)\`.`);
}

/** Holds a game's view, so that another can take its place while the game plays on. */
export class ViewSlot {
  view: View | undefined;
  /** It threw, and has lost a listener or never got them all. */
  hasFailed = false;
  /** Of the files that it has asked for. */
  readonly assetUrls = new Set<string>();
  #lifetime: AbortController | undefined;

  get isMounted(): boolean {
    return this.#lifetime !== undefined;
  }

  async mount(stage: Stage, view: View | undefined): Promise<void> {
    this.unmount();
    this.view = view;
    this.hasFailed = false;
    this.assetUrls.clear();
    const lifetime = new AbortController();
    this.#lifetime = lifetime;
    const signal = AbortSignal.any([lifetime.signal, stage.signal]);
    const { root } = stage;
    const { className } = root;
    signal.addEventListener("abort", () => {
      root.replaceChildren();
      root.className = className;
    });
    try {
      const cleanup = await view?.(this.#stageUntil(signal, stage));
      if (cleanup) signal.addEventListener("abort", cleanup);
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  unmount(): void {
    this.#lifetime?.abort();
    this.#lifetime = undefined;
  }

  /** The same stage, but its listeners end with `signal`. */
  #stageUntil(signal: AbortSignal, stage: Stage): Stage {
    const ending = (undo: () => void) => {
      signal.addEventListener("abort", undo);
      return undo;
    };
    const own: Partial<Stage> = {
      signal,
      onFrame: (listener) => ending(stage.onFrame(this.#watched(listener))),
      onReset: (listener) => ending(stage.onReset(this.#watched(listener))),
      watch: (type, listener) => ending(stage.watch(type, this.#watched(listener))),
      assetUrl: (path) => {
        const url = stage.assetUrl(path);
        this.assetUrls.add(url);
        return url;
      },
    };
    return new Proxy(stage, {
      get(_, key: keyof Stage) {
        const member = own[key] ?? stage[key];
        return typeof member === "function" ? member.bind(stage) : member;
      },
    });
  }

  #watched<Args extends unknown[]>(listener: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        listener(...args);
      } catch (error) {
        this.hasFailed = true;
        throw error;
      }
    };
  }
}
