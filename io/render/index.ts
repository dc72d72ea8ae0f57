export type { ImageProgress } from "./pictures/image-cache.ts";
export { createRenderer, type Renderer, type RendererOptions } from "./renderer.ts";
export type { RenderStats } from "./stats.ts";
export type { Point, Viewer } from "./view.ts";
