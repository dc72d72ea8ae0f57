import { definePaths } from "../particles/paths.ts";

export const TrailPaths = definePaths("trails");
