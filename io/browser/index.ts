export { type Clock, createClock } from "./clock.ts";
export { type Child, el, setText } from "./element.ts";
export type { Game, GameOptions } from "./game.ts";
export { type BrowserHost, type BrowserHostOptions, createBrowserHost } from "./host.ts";
export { mountGame } from "./mount.ts";
export { panAndZoom } from "./pan-and-zoom.ts";
export { defineView, type Stage, type Timings, type View } from "./stage.ts";
export { createStorage, type StorageOptions } from "./storage.ts";
export { installTheme } from "./surface.ts";
