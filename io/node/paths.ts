import { isAbsolute, relative, resolve, sep } from "node:path";

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

/** Such as `//nas/share/a.json`, with slashes either way. */
export function isOnNetwork(path: string): boolean {
  return /^[/\\]{2}/.test(path);
}

/** A path as the engine takes it: with forward slashes, and from the working directory if inside. */
export function enginePath(path: string): string {
  const full = resolve(path);
  const written = (isInside(process.cwd(), full) && relative(process.cwd(), full)) || full;
  return written.replaceAll(sep, "/");
}
