import type { Scene } from "../../scene/scene.ts";
import { Hasher } from "../hasher.ts";

/**
 * A hash of the fields that some scenes' plugins define and of the source text of their systems,
 * hooks, watchers and commands. It does not see the functions that those call, and it differs from
 * one bundler's output to another's, so it is grounds for a warning and no more. What serves
 * only the eye is left out.
 */
export function fingerprintOf(scenes: readonly Scene[]): string {
  const lines = new Set<string>();
  for (const { catalogue } of scenes) {
    for (const { name, fields, presentation } of [
      ...catalogue.components.values(),
      ...catalogue.resources.values(),
    ]) {
      if (presentation) continue;
      for (const [key, { type, initial, length }] of Object.entries(fields)) {
        lines.add([name, key, type, initial, length].join());
      }
    }
    const steps = [...Object.values(catalogue.systems), ...catalogue.watchers.values()].flat();
    const code = [
      ...steps.filter(({ presentation }) => !presentation),
      ...catalogue.commands.values(),
      ...catalogue.behaviours.map(({ hooks }) => hooks),
    ];
    for (const part of code.flatMap((holder) => Object.values(holder))) {
      if (typeof part === "function") lines.add(String(part).replace(/\s+/g, ""));
    }
  }
  return new Hasher().text([...lines].sort().join("\n")).digest();
}
