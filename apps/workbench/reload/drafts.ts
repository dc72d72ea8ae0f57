import * as z from "zod/mini";

const StoredDraft = z.object({ version: z.literal(1), base: z.string(), text: z.string() });

/** Unsaved text, and what the file held when the first edit was made. */
export interface Draft {
  readonly base: string;
  readonly text: string;
}

/** Keeps a project's unsaved work in the browser, so that it outlasts the page. */
export class Drafts {
  /** The last write failed, as storage is full or blocked. */
  isFailing = false;

  constructor(private readonly project: string) {}

  get(path: string): Draft | undefined {
    try {
      return z.parse(StoredDraft, JSON.parse(localStorage.getItem(this.#key(path)) ?? ""));
    } catch {
      return undefined;
    }
  }

  set(path: string, draft: Draft | undefined): void {
    try {
      if (draft) localStorage.setItem(this.#key(path), JSON.stringify({ version: 1, ...draft }));
      else localStorage.removeItem(this.#key(path));
      this.isFailing = false;
    } catch {
      this.isFailing = draft !== undefined;
    }
  }

  #key(path: string): string {
    return `tickloom-draft:${this.project}:${path}`;
  }
}
