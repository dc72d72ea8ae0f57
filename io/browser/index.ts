export { type Child, el, setText } from "./element.ts";
export { defineView, type Stage, type Timings, type View } from "./stage.ts";
