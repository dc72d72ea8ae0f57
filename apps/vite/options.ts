/** Paths and globs start at Vite's root. */
export interface TickloomOptions {
  /** The scenes to build. The default is every `*.scene.json` and `*.scene.ts` outside `tests/`. */
  readonly scenes?: readonly string[];
  /** Files to build that no scene names. */
  readonly files?: readonly string[];
}
