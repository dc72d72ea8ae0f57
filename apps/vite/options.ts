import type { LobbyOptions } from "tickloom/io/lobby";

/** Paths and globs start at Vite's root. */
export interface TickloomOptions {
  /** The scenes to build. The default is every `*.scene.json` and `*.scene.ts` outside `tests/`. */
  readonly scenes?: readonly string[];
  /** Files to build that no scene names. */
  readonly files?: readonly string[];
  /** How scenes for several players go online. False keeps them to one machine. */
  readonly online?: false | Partial<Omit<LobbyOptions, "identify">>;
}
