export * from "./each/index.ts";
export * from "./ecs/index.ts";
/** @internal */
export * from "./internal.ts";
export * from "./kernels/index.ts";
export * from "./math/index.ts";
export * from "./relations/index.ts";
export * from "./runtime/index.ts";
export * from "./scene/index.ts";
export * from "./timeline/index.ts";
