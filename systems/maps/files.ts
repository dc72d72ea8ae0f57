import { type Expansion, FileError, messageOf, type Place } from "tickloom";
import type { $ZodType } from "zod/v4/core";
import { imageSize } from "../graphics/image-size.ts";
import { giveUp, refuse } from "./limits.ts";
import type { Picture } from "./model.ts";

/** Reads at a time. Thousands would use up a process's files, or a page's requests. */
const MOST_READS = 32;
const ASEPRITE = /\.(ase|aseprite)$/i;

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

/** Reads the files that maps name, side by side. Each `from` is where the file was named. */
export class Files {
  readonly #pictures = new Map<string, Promise<Picture>>();
  readonly #waiting: (() => void)[] = [];
  #reads = 0;

  constructor(readonly scene: Expansion) {}

  /** `kind` is what a message calls it. */
  read(file: string, kind: string, from: Place): Promise<Uint8Array> {
    return this.#readInTurn(file).catch((thrown) => this.#refuse(file, kind, from, thrown));
  }

  readIfThere(file: string): Promise<Uint8Array | undefined> {
    return this.#readInTurn(file).catch(() => undefined);
  }

  /** Each is read once. For an Aseprite file, it reads the PNG of the same name that lies beside it. */
  picture(named: string, from: Place): Promise<Picture> {
    return cached(this.#pictures, named, async () => {
      const file = named.replace(ASEPRITE, ".png");
      const bytes =
        file === named
          ? await this.read(file, "image", from)
          : ((await this.readIfThere(file)) ?? this.#askForPng(named, file, from));
      try {
        return { file, ...imageSize(bytes), transparent: undefined };
      } catch (thrown) {
        return this.#refuse(file, "image", from, thrown);
      }
    });
  }

  async #readInTurn(file: string): Promise<Uint8Array> {
    if (++this.#reads > MOST_READS) await new Promise<void>((start) => this.#waiting.push(start));
    try {
      return await this.scene.readFile(file);
    } finally {
      this.#reads--;
      this.#waiting.shift()?.();
    }
  }

  #refuse(file: string, kind: string, from: Place, cause: unknown): never {
    if (cause instanceof FileError) throw cause;
    refuse(from, `cannot read the ${kind} "${this.scene.fileName(file)}": ${messageOf(cause)}`);
  }

  #askForPng(named: string, png: string, from: Place): never {
    const { fileName } = this.scene;
    refuse(
      from,
      `Aseprite files cannot be read. Export "${fileName(named)}" as a PNG, to "${fileName(png)}". The map need not change.`,
    );
  }
}

/** Waits for all, even after a failure, so that the problems reported do not depend on timing. */
export async function settle<Value>(
  promises: readonly (Value | Promise<Value>)[],
): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** The value under `key`, which is made the first time. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}
