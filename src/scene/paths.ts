// Paths here use forward slashes on every platform, so that scenes and recordings travel.

/** The path that `relative` names when it is written in the file `from`. */
export function resolvePath(from: string, relative: string): string {
  const written = relative.replaceAll("\\", "/");
  const isAbsolute = /^([a-zA-Z]:)?\//.test(written);
  const steps: string[] = [];
  for (const step of [...(isAbsolute ? [] : folderOf(from)), ...written.split("/")]) {
    if (step === "." || (step === "" && steps.length > 0)) continue;
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else steps.push(step);
  }
  return steps.join("/");
}

/** How the file `from` would write `path`: the reverse of `resolvePath`. */
export function relativePath(from: string, path: string): string {
  const folder = folderOf(from);
  const steps = path.split("/");
  let shared = 0;
  while (shared < folder.length && folder[shared] === steps[shared]) shared++;
  if (shared === 0 && /^([a-zA-Z]:)?\//.test(path)) return path;
  const climb = folder.slice(shared).map(() => "..");
  return [...(climb.length > 0 ? climb : ["."]), ...steps.slice(shared)].join("/");
}

export function isModulePath(path: string): boolean {
  return /\.m?[jt]s$/.test(path);
}

function folderOf(file: string): string[] {
  return file.split("/").slice(0, -1);
}
