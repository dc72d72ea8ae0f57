import type { SceneHost } from "tickloom";
import type { ViteHotContext } from "vite/types/hot.d.ts";
import { plainPath } from "../catalogue.ts";
import type { Draft } from "./drafts.ts";
import {
  CHANGE_EVENT,
  FILES_URL,
  type FileChange,
  FRESH_URL,
  HELLO_EVENT,
  type ProjectInfo,
  toHex,
} from "./protocol.ts";

/** Milliseconds by which Vite's account of a failed module may trail the failure. */
const ERROR_DELAY = 200;
/** Milliseconds between tries to reach a server that has stopped. */
const RETRY_DELAY = 1000;

const utf8 = (text: string) => new TextEncoder().encode(text);

export async function untilServerAnswers(): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
    const response = await fetch(FILES_URL).catch(() => undefined);
    if (response?.ok) return;
  }
}

/** The development server, as the page sees it. */
export class DevServer {
  readonly #modules = new Map<string, Promise<object>>();
  #compileError: string | undefined;
  #stamp = 0;

  private constructor(
    readonly project: ProjectInfo,
    private readonly hot: ViteHotContext,
  ) {
    hot.on("vite:error", ({ err }) => {
      // biome-ignore lint/suspicious/noControlCharactersInRegex: the colours of a terminal
      this.#compileError = err.message.replace(/\x1b\[[\d;]*m/g, "").trim();
    });
    hot.send(HELLO_EVENT);
  }

  static async connect(hot: ViteHotContext | undefined): Promise<DevServer | undefined> {
    if (!hot) return undefined;
    const response = await fetch(FILES_URL);
    return response.ok ? new DevServer(await response.json(), hot) : undefined;
  }

  /** `isCode` is whether a module that this page uses is now out of date. */
  onChange(listener: (path: string, isCode: boolean) => void): void {
    this.hot.on(CHANGE_EVENT, ({ path, stale }: FileChange) => {
      this.#compileError = undefined;
      listener(path, stale.filter((specifier) => this.#modules.delete(specifier)).length > 0);
    });
  }

  /** The part of a host that imports each module, and built-in plugin, as it is on disk now. */
  modulesOf({ plugins = {} }: SceneHost) {
    const fresh = Object.entries(plugins).map(([name, plugin]) => [
      name,
      typeof plugin === "function" ? () => this.#import(`tickloom/systems/${name}`) : plugin,
    ]);
    return {
      plugins: Object.fromEntries(fresh) as SceneHost["plugins"],
      importModule: (path: string) => this.#import(`/${plainPath(path)}`),
    };
  }

  /** Rejects with the server's reason. `scene` is the one that the file is a part of. */
  async save(path: string, { base, text }: Draft, scene: string): Promise<void> {
    const hash = toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(base))));
    const response = await fetch(`${FILES_URL}?${new URLSearchParams({ scene, path })}`, {
      method: "PUT",
      headers: { "If-Match": `"${hash}"` },
      body: utf8(text),
    }).catch(() => {
      throw new Error("The development server does not answer.");
    });
    if (!response.ok) throw new Error(await response.text());
  }

  #import(specifier: string): Promise<object> {
    const module = this.#modules.get(specifier) ?? this.#importAfresh(specifier);
    this.#modules.set(specifier, module);
    return module;
  }

  async #importAfresh(specifier: string): Promise<object> {
    // A browser fetches each URL once. Vite ignores a query of this form.
    this.#stamp = Math.max(this.#stamp + 1, Date.now());
    const url = `${FRESH_URL}${toHex(utf8(specifier))}?t=${this.#stamp}`;
    try {
      return (await import(/* @vite-ignore */ url)).module;
    } catch (cause) {
      // Of a module that did not compile, the browser knows only that it could not be fetched.
      if (!this.#compileError) await new Promise((resolve) => setTimeout(resolve, ERROR_DELAY));
      throw this.#compileError ? new Error(this.#compileError, { cause }) : cause;
    }
  }
}
