import type { Catalogue } from "../../runtime/definitions/catalogue.ts";
import type { SaveEditor } from "../../runtime/definitions/migration.ts";
import { fileError } from "../../scene/problems.ts";
import { messageOf } from "../../text/message.ts";
import type { SavedState } from "../files/saved-state.ts";
import type { StoredScene } from "../files/schemas.ts";
import type { Edits } from "./edits.ts";
import { sceneEditor } from "./scene-editor.ts";
import { StateEditor } from "./state-editor.ts";
import type { Step } from "./versions.ts";

/** Runs the steps on a file's scene and on its state, if it has one, in place. */
export function migrate(
  file: string,
  steps: readonly Step[],
  catalogue: Catalogue,
  scene: StoredScene,
  saved?: SavedState,
): void {
  const state = saved && new StateEditor(saved);
  const parts = [sceneEditor(scene.data), state ?? {}];
  const followers = catalogue.plugins.flatMap((it) => it.followMigrations?.(editorOf(parts)) ?? []);
  const editor = editorOf([...followers, ...parts]);
  for (const { plugin, migration } of steps) {
    try {
      const result: unknown = migration.migrate(editor);
      if (result instanceof Promise) throw new Error('"migrate" cannot be async.');
    } catch (error) {
      throw fileError(
        file,
        `the migration of the plugin "${plugin}" to version ${migration.version} failed: ${messageOf(error)}`,
      );
    }
  }
  try {
    state?.finish(catalogue);
  } catch (error) {
    throw fileError(file, `a migration gave a value that cannot be kept: ${messageOf(error)}`);
  }
}

function editorOf(targets: readonly Edits[]): SaveEditor {
  const toAll =
    (call: keyof Edits) =>
    (...given: unknown[]) => {
      for (const target of targets) if (target[call]) Reflect.apply(target[call], target, given);
    };
  const convertField = toAll("convertField");
  return {
    rename: toAll("rename"),
    remove: toAll("remove"),
    renameField: toAll("renameField"),
    removeField: toAll("removeField"),
    renameValue: (owner, field, from, to) =>
      convertField(owner, field, (value: unknown) => (value === from ? to : value)),
    convertField,
    deriveField: toAll("deriveField"),
    despawn: toAll("despawn"),
    renamePrefab: toAll("renamePrefab"),
    convertPrefab: toAll("convertPrefab"),
    removePrefab: toAll("removePrefab"),
    convertTable: toAll("convertTable"),
    addRows: toAll("addRows"),
    renameKey: toAll("renameKey"),
    convertKey: toAll("convertKey"),
    convertPart: toAll("convertPart"),
  };
}
