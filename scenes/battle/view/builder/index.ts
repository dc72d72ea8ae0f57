import type { Stage } from "tickloom/io/browser";
import { box } from "../widgets.ts";
import { createEditor } from "./editor.ts";
import { createLobby, type StartBattle } from "./lobby.ts";
import { Notice } from "./notice.ts";
import { Shelf } from "./shelf.ts";
import "./builder.css";

/** The team builder. It reads the content's tables, and knows of no battle. */
export function createBuilder(stage: Stage, start: StartBattle): HTMLElement {
  const notice = new Notice();
  const shelf = new Shelf((message) => notice.tell(message));
  const desk = { stage, shelf, notice };
  const page = box("page");
  const lobby = createLobby(desk, start, (key) =>
    show(createEditor(desk, key, () => show(lobby()))),
  );

  function show(screen: HTMLElement): void {
    notice.clear();
    page.replaceChildren(screen);
    page.scrollTop = 0;
    screen.querySelector<HTMLElement>(".tl-primary")?.focus({ preventScroll: true });
  }

  page.append(lobby());
  return box("oddlings builder", page, notice.element);
}
