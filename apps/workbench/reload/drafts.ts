import * as z from "zod/mini";

const StoredDraft = z.object({ version: z.literal(1), base: z.string(), text: z.string() });

/** Unsaved text, and what the file held when the first edit was made. */
export interface Draft {
  readonly base: string;
  readonly text: string;
}

/** Keeps a project's unsaved work in the browser, where it outlasts the page and all tabs share it. */
export class Drafts {
  /** The paths whose last write failed, as storage is full or blocked. */
  readonly #failed = new Set<string>();

  constructor(private readonly project: string) {}

  get isFailing(): boolean {
    return this.#failed.size > 0;
  }

  /** False if this page alone has the file's latest draft. */
  holds(path: string): boolean {
    return !this.#failed.has(path);
  }

  get(path: string): Draft | undefined {
    try {
      return z.parse(StoredDraft, JSON.parse(localStorage.getItem(this.#key(path)) ?? ""));
    } catch {
      return undefined;
    }
  }

  set(path: string, draft: Draft | undefined): void {
    this.#failed.delete(path);
    try {
      if (draft) localStorage.setItem(this.#key(path), JSON.stringify({ version: 1, ...draft }));
      else localStorage.removeItem(this.#key(path));
    } catch {
      if (draft) this.#failed.add(path);
    }
  }

  #key(path: string): string {
    return `tickloom-draft:${this.project}:${path}`;
  }
}
