import { unknownName } from "tickloom";

const subpaths = import.meta.glob("../../{components,systems,io}/*/index.ts");

/**
 * What a user's code gets from the running command line instead of from its own node_modules.
 * A second copy of a component would be another component, and a lone file needs no install.
 */
const SUPPLIED = new Map<string, () => Promise<unknown>>([
  ["tickloom", () => import("tickloom")],
  ["bitecs", () => import("bitecs")],
  ["zod/mini", () => import("zod/mini")],
  ...Object.entries(subpaths).map(
    ([file, load]) => [`tickloom/${file.split("/").slice(-3, -1).join("/")}`, load] as const,
  ),
]);

export const SUPPLIED_NAMES = /^(tickloom(\/.*)?|bitecs|zod\/mini)$/;

export function importSupplied(name: string): Promise<unknown> {
  const load = SUPPLIED.get(name);
  if (!load) throw new Error(unknownName("module", name, SUPPLIED.keys()));
  return load();
}
