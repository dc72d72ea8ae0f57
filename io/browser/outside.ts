import { combineIo, FileError, type Io, messageOf } from "tickloom";
import { createAudio } from "tickloom/io/audio";
import { createRenderer, type Renderer, type RendererOptions } from "tickloom/io/render";
import { createClock } from "./clock.ts";
import type { BrowserHost } from "./host.ts";
import { PageInput } from "./page-input.ts";
import { Stopwatch } from "./stopwatch.ts";
import { createStorage } from "./storage.ts";
import type { Surface } from "./surface.ts";

export interface OutsideOptions extends Pick<RendererOptions, "pixelRatio" | "reducedMotion"> {
  readonly host: BrowserHost;
  /** Keeps this game's persistent values apart from those of other games on the site. */
  readonly name: string;
  /** The name that the game had before. Its values are copied from there, once. */
  readonly formerName?: string;
  /** Where key presses count. The default is the whole window. */
  readonly keyboard?: EventTarget;
}

export type Outside = ReturnType<typeof createOutside>;

/** All of a game's IO in a page. It outlasts each engine. */
export function createOutside(
  surface: Surface,
  options: OutsideOptions,
  whenIdle: (now: number) => void,
) {
  const { canvas, root, notices } = surface;
  const { host, name, formerName, keyboard, pixelRatio, reducedMotion } = options;
  const { assetUrl } = host;
  const onError = (error: Error) =>
    notices.showError(
      error instanceof FileError ? "A file has a mistake" : "A file is missing",
      error,
    );

  const renderer = openRenderer(canvas, {
    assetUrl,
    pixelRatio,
    reducedMotion,
    onError,
    onProgress({ loaded, total }) {
      notices.showProgress(loaded < total ? `Loading images: ${loaded} of ${total}` : "");
    },
  });
  const toWorld = (x: number, y: number) => renderer.toWorld(x, y);
  const warn = (text: string) => notices.warn(text);
  const input = new PageInput({ canvas, toWorld, keyboard, buttons: root, name, warn });
  const storage = createStorage({ name, formerName, warn });
  const audio = createAudio({
    assetUrl,
    onError: (error) => notices.showError("A sound cannot be played", error),
  });
  const clock = createClock(whenIdle);
  const stopwatch = new Stopwatch();
  // The stopwatch is innermost, so that it times the tick and not the drawing around it.
  const timeStart: Io = { onTickStart: () => stopwatch.startTick() };

  return {
    io: combineIo(clock, stopwatch, input, storage, renderer, audio, slowPaths(notices), timeStart),
    renderer,
    audio,
    timings: stopwatch.timings,
    dispose(): void {
      for (const part of [clock, input, audio, renderer]) part.dispose();
      if (!surface.ownsCanvas) return;
      // A page has few contexts, and would otherwise keep this one until it is collected.
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    },
  };
}

/** Tells the player once of each reason that the game runs more slowly than it could. */
function slowPaths(notices: Surface["notices"]): Io {
  const told = new Set<string>();
  return {
    onFrameEnd({ world }) {
      if (world.warnings.size === 0) return;
      for (const warning of world.warnings) {
        if (!told.has(warning)) notices.warn(warning);
        told.add(warning);
      }
    },
  };
}

function openRenderer(canvas: HTMLCanvasElement, options: RendererOptions): Renderer {
  try {
    return createRenderer(canvas, options);
  } catch (cause) {
    const advice =
      "Turn on graphics acceleration in the browser's settings, or try another browser.";
    throw new Error(`This game draws with WebGL 2. ${messageOf(cause)}\n${advice}`, { cause });
  }
}
