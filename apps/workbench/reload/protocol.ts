// What the page and the development server agree on. Paths start at the project's root.

/** GET gives a `ProjectInfo`. PUT, with `?scene=…&path=…` and `If-Match`, saves a scene file. */
export const FILES_URL = "/@tickloom/files";

export interface ProjectInfo {
  /** Tells apart the projects that take turns at one port, and so share the browser's storage. */
  readonly id: string;
}

/** With a module's specifier in hexadecimal after it, gives that module's latest version. */
export const FRESH_URL = "/@tickloom/fresh/";

/** Sent by a page that reloads in place. Any other page is reloaded whole. */
export const HELLO_EVENT = "tickloom:hello";
export const CHANGE_EVENT = "tickloom:change";

export interface FileChange {
  readonly path: string;
  /** The specifiers, of those asked for at `FRESH_URL`, whose modules are now out of date. */
  readonly stale: readonly string[];
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
