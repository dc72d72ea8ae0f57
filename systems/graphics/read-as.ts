import { type Expansion, FileError, messageOf, type Place } from "tickloom";

/** Reads a file for a scene key. Whatever goes wrong, the error names the file. */
export async function readAs<Value>(
  scene: Expansion,
  path: string,
  parse: (bytes: Uint8Array) => Value,
): Promise<Value> {
  try {
    return parse(await scene.readFile(path));
  } catch (thrown) {
    if (thrown instanceof FileError) throw thrown;
    throw new Error(`cannot read "${scene.fileName(path)}": ${messageOf(thrown)}`);
  }
}

/** For `catch`: reports an error at `place`, unless it has a place in a file of its own. */
export function reportAt(place: Place): (thrown: unknown) => void {
  return (thrown) => {
    if (thrown instanceof FileError) throw thrown;
    place.report(messageOf(thrown));
  };
}
