import { statSync } from "node:fs";
import type { ViteDevServer } from "vite";

/** Milliseconds until a changed file is looked at once more. */
const SECOND_LOOK = 100;

/** Vite's watcher drops a change that comes within 50 ms of another. This tells of it after all. */
export function recoverDroppedChanges(watcher: ViteDevServer["watcher"]): void {
  const looks = new Map<string, NodeJS.Timeout>();
  const modifiedAt = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  watcher.on("change", (file) => {
    const seen = modifiedAt(file);
    const lookAgain = () => {
      looks.delete(file);
      if ((modifiedAt(file) ?? seen) !== seen) watcher.emit("change", file);
    };
    clearTimeout(looks.get(file));
    looks.set(file, setTimeout(lookAgain, SECOND_LOOK).unref());
  });
}
