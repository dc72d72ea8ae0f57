export * from "./bodies.ts";
export * from "./events.ts";
export * from "./joints.ts";
export * from "./shapes.ts";
