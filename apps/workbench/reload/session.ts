import { readScene } from "tickloom";
import type { BrowserHost } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { Files, type TextFile } from "./files.ts";
import { Reloader } from "./reloader.ts";
import { DevServer } from "./server.ts";

/** Milliseconds to wait for more, after a change on disk: tools save several files at once. */
const DISK_DELAY = 30;

const sessions = new WeakMap<Bench, Promise<Session>>();

/** The one session that hot reload and the editor share. */
export function sessionOf(bench: Bench): Promise<Session> {
  const session = sessions.get(bench) ?? Session.start(bench);
  sessions.set(bench, session);
  return session;
}

/** Keeps a running game in step with its files, on disk and in the editor. */
export class Session {
  /** Tells apart the projects that share the browser's storage. */
  readonly projectId: string;
  readonly files: Files;
  readonly host: BrowserHost;
  readonly reloader: Reloader;
  readonly #listeners = new Set<() => void>();
  /** The scenes that the game has been in. */
  readonly #scenes = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    private readonly bench: Bench,
    readonly server: DevServer | undefined,
  ) {
    const host = { ...bench.host };
    this.projectId = server?.project.id ?? location.pathname;
    const drafts = new Drafts(this.projectId);
    this.files = new Files((path) => host.readFile(path), drafts);
    this.host = { ...host, ...server?.modulesOf(host), readFile: (path) => this.files.read(path) };
    this.reloader = new Reloader(bench, this.host, () => this.#announce());
  }

  static async start(bench: Bench): Promise<Session> {
    const session = new Session(bench, await DevServer.connect(bench.project.hot));
    bench.useHost(session.host);
    session.server?.onChange((path, isCode) => {
      bench.reloadAsset(path);
      void session.#refresh(path, isCode);
    });
    await session.reloader.noteView();
    await session.#survey(session.reloader.scenePath);
    bench.game.onReset(() => session.#survey(bench.game.engine.world.scene.path));
    // A page that comes back from the browser's history has missed the storage events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => session.#followTabs());
    return session;
  }

  /** The scene files of the game so far, each with a scene that it is a part of. */
  get sceneFiles(): Map<TextFile, string> {
    const parts = [...this.#scenes].flatMap((scene) =>
      this.files.partsOf(scene).map((file) => [file, scene] as const),
    );
    return new Map(parts);
  }

  /** Whether the running game was made from the text as it is now. */
  get isCurrent(): boolean {
    return this.#timer === undefined && this.reloader.status.is === "current";
  }

  /** After each change to a file or to the reloader's status. Gives its undoing. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The game follows after `delay` milliseconds with no further edit. */
  edit(file: TextFile, text: string, { delay = 0, base = file.base } = {}): void {
    const isNew = text !== file.text;
    file.edit(text, base);
    if (isNew) this.#reloadAfter(delay);
    this.#announce();
  }

  /** Saves every unsaved file that can be saved, and gives the reasons why the others cannot. */
  async save(server: DevServer): Promise<string[]> {
    const refusals: string[] = [];
    // Includers come first, since the server looks on disk for what a scene includes.
    for (const [file, scene] of this.sceneFiles) {
      const write = (draft: Draft) => server.save(file.path, draft, scene);
      await this.files.save(file, write).catch((error: Error) => {
        refusals.push(error.message);
        return this.#refresh(file.path, false);
      });
    }
    this.#announce();
    return refusals;
  }

  /** Reads a scene that the page has read by itself, to learn which files and modules it takes. */
  async #survey(scene: string): Promise<void> {
    if (this.#scenes.has(scene)) return;
    this.#scenes.add(scene);
    const unsaved = this.files.unsaved.length;
    const isSound = await readScene(scene, this.host).then(Boolean, () => false);
    const isBehind = !this.reloader.hasScene || (!isSound && this.files.get(scene) !== undefined);
    if (isBehind || this.files.unsaved.length > unsaved) this.#reloadAfter(0);
    this.#announce();
  }

  #followTabs(): void {
    const { texts, drafts } = this.files;
    for (const file of texts.values()) {
      if (!file.isBehindDraft) continue;
      if (drafts.get(file.path)) {
        file.found(file.disk);
        this.#reloadAfter(DISK_DELAY);
        this.#announce();
      } else {
        // A draft that has gone may have been saved.
        void this.#refresh(file.path, false);
      }
    }
  }

  async #refresh(path: string, isCode: boolean): Promise<void> {
    const isChanged = await this.files.refresh(path);
    if (isChanged || isCode) this.#reloadAfter(DISK_DELAY);
    this.#announce();
  }

  #reloadAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (!this.bench.game.signal.aborted) void this.reloader.reload();
    }, delay);
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
