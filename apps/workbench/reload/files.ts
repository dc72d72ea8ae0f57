import { LARGEST_FILE, resolvePath } from "tickloom";
import { plainPath } from "../catalogue.ts";
import type { Draft, Drafts } from "./drafts.ts";
import { includesIn } from "./includes.ts";

/** A JSON file that a scene has read. Its texts are exact: byte-order mark, line endings and all. */
export class TextFile {
  #draft: Draft | undefined;

  constructor(
    readonly path: string,
    public disk: string,
    private readonly drafts: Drafts,
  ) {
    this.found(disk);
  }

  /** What the game is made from. */
  get text(): string {
    return this.#draft?.text ?? this.disk;
  }

  /** What `text` was made from. */
  get base(): string {
    return this.#draft?.base ?? this.disk;
  }

  get isUnsaved(): boolean {
    return this.#draft !== undefined;
  }

  /** The file on disk has a change that the unsaved text lacks. */
  get isInConflict(): boolean {
    return this.base !== this.disk;
  }

  /** Another tab has edited, saved or reverted it. */
  get isBehindDraft(): boolean {
    const kept = this.drafts.get(this.path);
    const isSame = kept?.text === this.#draft?.text && kept?.base === this.#draft?.base;
    return !isSame && this.drafts.holds(this.path);
  }

  edit(text: string, base = this.base): void {
    this.#draft = text === this.disk ? undefined : { base, text };
    this.drafts.set(this.path, this.#draft);
  }

  /** The file on disk turns out to hold this. The draft is read again with it. */
  found(disk: string): void {
    this.disk = disk;
    if (this.drafts.holds(this.path)) this.#draft = this.drafts.get(this.path);
    if (this.#draft?.text === disk) this.edit(disk);
  }

  /** `written` is now on disk. Anything typed since it was sent is still unsaved. */
  saved(written: string): void {
    const { text } = this;
    this.disk = written;
    this.#draft = undefined;
    this.edit(text);
  }
}

/** Every file that the game has asked for, each read once, with unsaved edits in its place. */
export class Files {
  readonly texts = new Map<string, TextFile>();
  readonly #reads = new Map<string, Promise<Uint8Array>>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly readDisk: (path: string) => Promise<Uint8Array>,
    readonly drafts: Drafts,
  ) {}

  get unsaved(): TextFile[] {
    return [...this.texts.values()].filter((file) => file.isUnsaved);
  }

  get(path: string): TextFile | undefined {
    return this.texts.get(plainPath(path));
  }

  async read(written: string): Promise<Uint8Array> {
    const path = plainPath(written);
    const bytes = await (this.#reads.get(path) ?? this.#fetch(path));
    const file = this.texts.get(path);
    return file ? new TextEncoder().encode(file.text) : bytes;
  }

  /** Reads a file again. Gives whether that changes what the game is made from. */
  refresh(path: string): Promise<boolean> {
    return this.#inTurn(() => this.#readAgain(path));
  }

  /** Has `write` put a file's text on disk, if it is unsaved. Rejects if `write` does. */
  save(file: TextFile, write: (draft: Draft) => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      if (!file.isUnsaved) return;
      const { base, text } = file;
      await write({ base, text });
      file.saved(text);
    });
  }

  /** A scene's own file and all that it includes, each before those that it includes. */
  partsOf(scene: string): TextFile[] {
    const root = this.get(scene);
    // What a scene in code includes cannot be seen from here.
    if (!root) return scene.endsWith(".json") ? [] : [...this.texts.values()];
    const parts = new Set([root]);
    for (const { path, text } of parts) {
      for (const written of includesIn(path, text)) {
        const included = this.get(resolvePath(path, written));
        if (included) parts.add(included);
      }
    }
    return [...parts];
  }

  /** One at a time, or a read that overlaps a save would take it for an outside change. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #readAgain(path: string): Promise<boolean> {
    const earlier = this.#reads.get(path);
    if (!earlier) return false;
    const textAfter = (read: Promise<unknown>) =>
      read.then(
        () => this.texts.get(path)?.text,
        () => undefined,
      );
    const before = await textAfter(earlier);
    const after = await textAfter(this.#fetch(path));
    return after === undefined || after !== before;
  }

  #fetch(path: string): Promise<Uint8Array> {
    const read: Promise<Uint8Array> = this.readDisk(path).then((bytes) => {
      const latest = this.#reads.get(path);
      if (latest && latest !== read) return latest;
      const text = path.endsWith(".json") ? exactText(bytes) : undefined;
      const file = this.texts.get(path);
      if (text === undefined) this.texts.delete(path);
      else if (file) file.found(text);
      else this.texts.set(path, new TextFile(path, text, this.drafts));
      return bytes;
    });
    this.#reads.set(path, read);
    return read;
  }
}

/** Undefined for what the engine refuses, and will say why. */
function exactText(bytes: Uint8Array): string | undefined {
  if (bytes.length > LARGEST_FILE) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
