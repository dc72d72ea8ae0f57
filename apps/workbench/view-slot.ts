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
  #lifetime: AbortController | undefined;

  get isMounted(): boolean {
    return this.#lifetime !== undefined;
  }

  async mount(stage: Stage, view: View | undefined): Promise<void> {
    this.unmount();
    this.view = view;
    const lifetime = new AbortController();
    this.#lifetime = lifetime;
    const signal = AbortSignal.any([lifetime.signal, stage.signal]);
    const { root } = stage;
    const { className } = root;
    signal.addEventListener("abort", () => {
      root.replaceChildren();
      root.className = className;
    });
    const cleanup = await view?.(until(signal, stage));
    if (cleanup) signal.addEventListener("abort", cleanup);
  }

  unmount(): void {
    this.#lifetime?.abort();
    this.#lifetime = undefined;
  }
}

/** The same stage, but its listeners end with `signal`. */
function until(signal: AbortSignal, stage: Stage): Stage {
  const ending = (undo: () => void) => {
    signal.addEventListener("abort", undo);
    return undo;
  };
  const own: Partial<Stage> = {
    signal,
    onFrame: (listener) => ending(stage.onFrame(listener)),
    onReset: (listener) => ending(stage.onReset(listener)),
    watch: (type, listener) => ending(stage.watch(type, listener)),
  };
  return new Proxy(stage, {
    get(_, key: keyof Stage) {
      const member = own[key] ?? stage[key];
      return typeof member === "function" ? member.bind(stage) : member;
    },
  });
}
