import { createEngine, definePlugin, type EngineOptions, type Plugin } from "tickloom";

/** An engine with one plugin made of `parts`, and no built-in ones. */
export function bare(parts: Partial<Plugin>, scene: object = {}, options: EngineOptions = {}) {
  const plugin = definePlugin({ name: "test", ...parts });
  return createEngine({ plugins: [plugin], entities: [], ...scene }, options);
}
