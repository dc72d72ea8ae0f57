import { FileError, type Problem, readSceneSchema, sceneSchema } from "tickloom";
import type { Bench } from "../bench.ts";
import { plainPath } from "../catalogue.ts";
import type { TextFile } from "../reload/files.ts";
import type { Status } from "../reload/reloader.ts";
import type { Session } from "../reload/session.ts";
import { SceneDocument } from "./document.ts";
import type { Vocabulary } from "./suggestions.ts";

/** The scene files that are open, and which of them is in front. */
export class Documents {
  current: SceneDocument | undefined;
  /** From the last reading of the scene. */
  problems: readonly Problem[] = [];
  readonly #open = new Map<TextFile, SceneDocument>();
  readonly #listeners = new Set<() => void>();
  #status: Status | undefined;
  #vocabulary: Promise<Vocabulary> | undefined;

  constructor(
    private readonly bench: Bench,
    readonly session: Session,
  ) {
    session.onChange(() => this.#follow());
    this.#follow();
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Brings a file to the front. Undefined if it is no scene file that the editor can hold. */
  show(path: string): SceneDocument | undefined {
    const file = this.session.files.get(path);
    if (!file || !this.session.sceneFiles.has(file)) return undefined;
    let document = this.#open.get(file);
    if (!document) {
      document = new SceneDocument(file, this.session, () => this.#words());
      this.#open.set(file, document);
      this.#underline(document);
    }
    this.current = document;
    this.#announce();
    return document;
  }

  #follow(): void {
    for (const document of this.#open.values()) document.follow();
    const { status } = this.session.reloader;
    if (status !== this.#status && status.is !== "reading") {
      const error = status.is === "broken" ? status.error : undefined;
      const hadProblems = this.problems.length > 0;
      this.#status = status;
      this.#vocabulary = undefined;
      this.problems = error instanceof FileError ? error.problems : [];
      if (hadProblems || error)
        for (const document of this.#open.values()) this.#underline(document);
    }
    const [first] = this.current ? [] : this.session.sceneFiles.keys();
    if (first) this.show(first.path);
    else this.#announce();
  }

  #underline(document: SceneDocument): void {
    document.underline(this.problems.filter(({ file }) => plainPath(file) === document.file.path));
  }

  /** For the plugins that the text lists or, while it cannot be parsed, those of the running game. */
  #words(): Promise<Vocabulary> {
    const { host } = this.session;
    const { scene } = this.bench.game.engine.world;
    this.#vocabulary ??= readSceneSchema(
      host,
      this.session.reloader.hasScene ? scene.path : this.bench.demo.scene,
    )
      .catch(() => sceneSchema(scene.catalogue))
      .then((schema) => ({ schema, scene, plugins: Object.keys(host.plugins ?? {}) }));
    return this.#vocabulary;
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
