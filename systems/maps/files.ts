import { type Expansion, FileError, messageOf, type Place } from "tickloom";
import type { $ZodType } from "zod/v4/core";
import { giveUp, refuse } from "./limits.ts";

/** Unchecked data in one of a map's files. */
export class Part {
  constructor(
    readonly value: unknown,
    readonly place: Place,
    /** As a path from the scene. Paths in the data start from here. */
    readonly file: string,
  ) {}

  at(...steps: (string | number)[]): Part {
    const value = steps.reduce(
      (holder, step) => (holder as Record<string, unknown> | undefined)?.[step],
      this.value,
    );
    return new Part(value, this.place.at(...steps), this.file);
  }

  as<Data>(format: $ZodType<Data>): Data {
    return this.place.parse(format, this.value) ?? giveUp();
  }
}

/** Reads a file that was named at `from`. `kind` is what a message calls it. */
export async function readNamed<Value>(
  scene: Expansion,
  file: string,
  kind: string,
  from: Place,
  parse: (bytes: Uint8Array) => Value,
): Promise<Value> {
  try {
    return parse(await scene.readFile(file));
  } catch (thrown) {
    if (thrown instanceof FileError) throw thrown;
    return refuse(from, `cannot read the ${kind} "${scene.fileName(file)}": ${messageOf(thrown)}`);
  }
}
