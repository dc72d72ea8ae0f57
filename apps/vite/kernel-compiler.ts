import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";

export const COMPILER_FLAGS = [
  ...["--optimizeLevel", "3", "--shrinkLevel", "0", "--enable", "simd"],
  ...["--importMemory", "--noExportMemory", "--runtime", "stub", "--noAssert", "--use", "abort="],
  // Shared memory must state a maximum. With one in place, threads need only set a flag.
  ...["--maximumMemory", "65536"],
];

export interface Compilation {
  readonly wasm: readonly number[];
  /** The text of every file that went into it, by absolute path. */
  readonly sources: Readonly<Record<string, string>>;
}

/** Compiles an AssemblyScript file, and what it imports, to a module that owns no memory. */
export async function compileKernel(file: string): Promise<Compilation> {
  const asc = await loadCompiler(file);
  const sources: Record<string, string> = {};
  const outputs = new Map<string, string | Uint8Array>();
  const { error, stderr } = await asc.main(
    [basename(file), "--baseDir", dirname(file), "-o", "wasm", "-t", "text", ...COMPILER_FLAGS],
    {
      readFile(name, directory) {
        // The compiler adds ".ts" to an import that has it already.
        const path = resolve(directory, name.replace(/\.ts\.ts$/, ".ts"));
        const text = readIfPresent(path);
        if (text === undefined) return null;
        sources[path] = text;
        return text.replace(/^\uFEFF/, "");
      },
      writeFile: (name, contents) => void outputs.set(name, contents),
      listFiles: () => [],
    },
  );
  if (error) throw new Error(`Cannot compile ${file}:\n${stderr.toString() || error.message}`);
  // Static data and the heap would lie on top of the world's columns.
  if (/^ \(data |memory\.grow/m.test(outputs.get("text") as string)) {
    throw new Error(
      `Cannot compile ${file}: a kernel has no memory of its own, so it cannot use strings, arrays, "new", or the Math functions that need tables (sin, exp, log, pow). Keep its data in components and resources.`,
    );
  }
  return { wasm: [...(outputs.get("wasm") as Uint8Array)], sources };
}

export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}

/** Loaded late: it takes a second, and a game without kernels of its own need not install it. */
async function loadCompiler(file: string) {
  try {
    return await import("assemblyscript/asc");
  } catch (cause) {
    throw new Error(`Compiling ${file} needs AssemblyScript: npm install -D assemblyscript`, {
      cause,
    });
  }
}
