import { originOf } from "tickloom";
import { el, setText } from "tickloom/io/browser";
import type { Bench, PointerTool } from "../bench.ts";
import { type Session, sessionOf } from "../reload/session.ts";
import { installStyle } from "../shell/style.ts";
import { Documents } from "./documents.ts";
import styles from "./editor.css?inline";
import { CannotEdit } from "./json-edits.ts";
import { EditorPanel } from "./panel.ts";
import { addTool, moveTool, paintTool } from "./tools.ts";

/** Milliseconds for which a tool's words stay over the view. */
const NOTICE_TIME = 6000;

/** The scene editor: the text beside the view, and the tools that change it from the view. */
export async function addSceneEditor(bench: Bench): Promise<void> {
  const documents = new Documents(bench, await sessionOf(bench));
  const panel = new EditorPanel(documents);
  installStyle(styles);

  bench.addPanel({
    id: "scene",
    title: "Scene",
    dock: "right",
    size: 500,
    mount: (element) => element.append(panel.element),
  });
  const explain = explainer(bench, documents.session);
  for (const tool of [moveTool, addTool, paintTool]) bench.addTool(explain(tool(bench, documents)));

  bench.selection.onChange(() => {
    const origin = originOf(bench.game.engine.world, bench.selection.id);
    if (origin?.line && documents.session.isCurrent) documents.show(origin.file)?.reveal(origin);
  });
  addEventListener("keydown", (event) => obeyShortcut(event, panel));
}

function obeyShortcut(event: KeyboardEvent, panel: EditorPanel): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  // A field, CodeMirror among them, has a history of its own.
  const isInField = (event.target as Element).closest?.("input, textarea, [contenteditable]");
  if (key === "s") panel.save();
  else if (isInField || (key !== "z" && key !== "y")) return;
  else if (key === "y" || event.shiftKey) panel.redo();
  else panel.undo();
  event.preventDefault();
}

/** Makes tools say over the view why they cannot edit, and bring the text forward when they do. */
function explainer(bench: Bench, { reloader }: Session): (tool: PointerTool) => PointerTool {
  const notice = el("div", { className: "tl-panel tl-notice", role: "status" });
  let timer: ReturnType<typeof setTimeout> | undefined;

  function say(text: string): void {
    setText(notice, text);
    bench.showNotice(notice);
    clearTimeout(timer);
    timer = setTimeout(() => notice.remove(), NOTICE_TIME);
  }

  function attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof CannotEdit)) throw error;
      say(error.message);
      return undefined;
    }
  }

  return (tool) => ({
    ...tool,
    press(point, event) {
      notice.remove();
      const drag = attempt(() => {
        if (reloader.recording)
          throw new CannotEdit("A recording is open. Go back to the game to edit its scene.");
        return tool.press(point, event);
      });
      if (drag?.remark) say(drag.remark);
      return (
        drag && {
          move: (...where) => attempt(() => drag.move?.(...where)),
          // Not sooner, since a dock that widens would move the view under the pointer.
          release: () => bench.showPanel("scene"),
          cancel: () => attempt(() => drag.cancel?.()),
        }
      );
    },
  });
}
