import type { Scene, SceneData } from "tickloom";

/** Whether a view made it with `scene.with`, as for a battle between two chosen teams. */
export function isVariant(scene: Scene): boolean {
  return !isEqual(scene.data, fileOf(scene).data);
}

/** `fresh`, with the changes that made `old` from its own file. Where both differ, the file wins. */
export async function withChangesOf(old: Scene, fresh: Scene): Promise<Scene> {
  const data = merge(fileOf(old).data, old.data, fresh.data) as SceneData;
  return isEqual(data, fresh.data) ? fresh : fresh.with(data);
}

/** What follows the path of a scene that was read with a fragment, such as a level's name. */
export function hashOf({ fragment }: Scene): string {
  return fragment === undefined ? "" : `#${fragment}`;
}

/** The scene as its file had it. */
function fileOf(scene: Scene): Scene {
  return scene.library.peek(scene.path + hashOf(scene)) ?? scene;
}

function merge(base: unknown, variant: unknown, fresh: unknown): unknown {
  if (isEqual(base, variant)) return fresh;
  if (isEqual(base, fresh)) return variant;
  if (Array.isArray(base) && Array.isArray(variant) && Array.isArray(fresh)) {
    const onlyAdds = isEqual(base, variant.slice(0, base.length));
    return onlyAdds ? [...fresh, ...variant.slice(base.length)] : fresh;
  }
  if (!isRecord(base) || !isRecord(variant) || !isRecord(fresh)) return fresh;
  const merged = Object.keys({ ...fresh, ...variant }).map(
    (key) => [key, merge(base[key], variant[key], fresh[key])] as const,
  );
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isEqual(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
