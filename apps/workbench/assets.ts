import type { BrowserHost } from "tickloom/io/browser";
import { plainPath } from "./catalogue.ts";

/** The images and sounds that a game has asked for. A changed one gets a URL that no cache has. */
export class Assets {
  /** By path, when each was last changed. 0 if it has not been. */
  readonly #stamps = new Map<string, number>();

  constructor(private readonly host: BrowserHost) {}

  urlOf(written: string): string {
    const path = plainPath(written);
    const stamp = this.#stamps.get(path) ?? 0;
    this.#stamps.set(path, stamp);
    // Vite ignores a query of this form.
    return this.host.assetUrl(written) + (stamp === 0 ? "" : `?t=${stamp}`);
  }

  /** Gives the URL that it had, or undefined if the game has not asked for it. */
  renew(path: string): string | undefined {
    const stamp = this.#stamps.get(path);
    if (stamp === undefined) return undefined;
    const oldUrl = this.urlOf(path);
    this.#stamps.set(path, Math.max(stamp + 1, Date.now()));
    return oldUrl;
  }
}
