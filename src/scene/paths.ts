// Paths here use forward slashes on every platform, so that scenes and recordings travel.

/** How an absolute path starts: with a network computer's name, a drive, or a slash. */
const ROOT = /^(\/\/[^/]+|[a-zA-Z]:)?\//;

/** The path that `relative` names when it is written in the file `from`. */
export function resolvePath(from: string, relative: string): string {
  const written = relative.replaceAll("\\", "/");
  const path = ROOT.test(written) ? written : [...folderOf(from), written].join("/");
  const root = rootOf(path);
  const steps: string[] = [];
  for (const step of path.slice(root.length).split("/")) {
    if (step === "." || step === "") continue;
    // Nothing is above a root.
    const canClimb = root !== "" || (steps.length > 0 && steps.at(-1) !== "..");
    if (step === ".." && canClimb) steps.pop();
    else steps.push(step);
  }
  return root + steps.join("/");
}

/** How the file `from` would write `path`: the reverse of `resolvePath`. */
export function relativePath(from: string, path: string): string {
  if (ROOT.test(path) && rootOf(path) !== rootOf(from)) return path;
  const folder = folderOf(from);
  const steps = path.split("/");
  let shared = 0;
  while (shared < folder.length && folder[shared] === steps[shared]) shared++;
  const climb = folder.slice(shared).map(() => "..");
  return [...(climb.length > 0 ? climb : ["."]), ...steps.slice(shared)].join("/");
}

export function isModulePath(path: string): boolean {
  return /\.m?[jt]s$/.test(path);
}

function rootOf(path: string): string {
  return ROOT.exec(path)?.[0] ?? "";
}

function folderOf(file: string): string[] {
  return file.split("/").slice(0, -1);
}
