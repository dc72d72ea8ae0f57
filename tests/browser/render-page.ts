import * as tickloom from "tickloom";
import * as graphics from "tickloom/components/graphics";
import * as motion from "tickloom/components/motion";
import { createRenderer, type ImageProgress } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";
import * as effects from "tickloom/systems/effects";
import { burst } from "tickloom/systems/particles";
import { shake } from "tickloom/systems/shake";
import { transitionTo } from "tickloom/systems/transitions";

/** Each file as a data URL, by its path. The swarm's and the examples' scenes are there from the start. */
export type Files = Record<string, string>;

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const modules = import.meta.glob<object>(["/scenes/swarm/*.ts", "/scenes/examples/*.ts"]);
const shipped = import.meta.glob<string>(
  ["/scenes/swarm/*.json", "/scenes/examples/*.scene.json"],
  {
    query: "?url",
    import: "default",
    eager: true,
  },
);
const files: Files = {};
const urlOf = (path: string) => files[path] ?? shipped[`/${path}`] ?? `/${path}`;
const errors: string[] = [];
const progress: ImageProgress[] = [];
const requested: string[] = [];

/** What the page holds, by kind: each `create` counts up and each `delete` down. */
const held: Record<string, number> = { listeners: 0, workers: 0 };
countHoldings();

const host: tickloom.SceneHost = {
  ...builtInPlugins,
  readFile: async (path) => new Uint8Array(await (await fetch(urlOf(path))).arrayBuffer()),
  listFolder: async (path) => (await fetch(`/@tickloom/folder?path=${path}`)).json(),
  importModule: (path) => modules[`/${path}`](),
};

const newRenderer = () =>
  createRenderer(canvas, {
    assetUrl(path) {
      requested.push(path);
      return urlOf(path);
    },
    onError: (error) => errors.push(error.message),
    onProgress: (step) => progress.push(step),
  });

const tools = {
  ...tickloom,
  ...graphics,
  ...motion,
  effects,
  burst,
  shake,
  transitionTo,
  canvas,
  createRenderer,
  host,
  files,
  errors,
  progress,
  requested,
  held,
  newRenderer,
  renderer: newRenderer(),
  engine: undefined as unknown as tickloom.Engine,

  /** Starts a scene, paused, and draws it with its images. */
  async load(scene: tickloom.SceneSource, given: Files = {}) {
    Object.assign(files, given);
    tools.engine = await tickloom.createEngine(scene, { host, io: tools.renderer });
    await tools.renderer.whenReady();
    tools.renderer.draw();
  },

  edit(change: (world: tickloom.World) => void) {
    tools.engine.edit(change);
    tools.renderer.draw();
  },

  /** The canvas's pixels. Only right in the task that drew them, but far quicker than a screenshot. */
  grab() {
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    pen.drawImage(canvas, 0, 0);
    return pen.getImageData(0, 0, canvas.width, canvas.height).data;
  },
};

function countHoldings() {
  const count = (owner: object, method: string, kind: string, change: number) => {
    const methods = owner as Record<string, (...values: unknown[]) => unknown>;
    const original = methods[method];
    methods[method] = function (...values) {
      // Once a signal is aborted, its listeners are gone.
      const signal = (values[2] as AddEventListenerOptions | undefined)?.signal;
      if (signal) signal.onabort = chain(signal.onabort as (() => void) | null, () => held[kind]--);
      held[kind] = (held[kind] ?? 0) + change;
      return original.apply(this, values);
    };
  };
  for (const kind of ["Texture", "Buffer", "Program", "VertexArray", "Framebuffer"]) {
    count(WebGL2RenderingContext.prototype, `create${kind}`, kind, 1);
    count(WebGL2RenderingContext.prototype, `delete${kind}`, kind, -1);
  }
  count(EventTarget.prototype, "addEventListener", "listeners", 1);
  count(EventTarget.prototype, "removeEventListener", "listeners", -1);
  window.Worker = new Proxy(Worker, {
    construct(target, values) {
      held.workers++;
      return Reflect.construct(target, values);
    },
  });
  count(Worker.prototype, "terminate", "workers", -1);
}

function chain(first: (() => void) | null, second: () => void) {
  return () => {
    first?.();
    second();
  };
}

declare global {
  var bed: typeof tools;
}
Object.assign(globalThis, { bed: tools });
