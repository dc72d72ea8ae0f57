import { menu, type Stage } from "tickloom/io/browser";
import { box } from "../widgets.ts";
import { createBanners } from "./banners.ts";
import type { Screen } from "./desk.ts";
import { createEditor } from "./editor.ts";
import { createLobby, type StartBattle } from "./lobby.ts";
import { Notice } from "./notice.ts";
import { Shelf } from "./shelf.ts";
import "./builder.css";

/** The team builder. It reads the content's tables, and knows of no battle. */
export function createBuilder(stage: Stage, start: StartBattle): HTMLElement {
  const notice = new Notice();
  const shelf = new Shelf((message) => notice.tell(message), stage.signal);
  const desk = { stage, shelf, notice };
  const lobby = createLobby(desk, start, (draft) =>
    show(createEditor(desk, draft, () => show(lobby))),
  );
  const page = box("page", lobby.element);
  let shown = lobby;

  function show(screen: Screen): void {
    notice.clear();
    shown = screen;
    screen.update();
    page.replaceChildren(screen.element);
    page.scrollTop = 0;
  }

  lobby.update();
  shelf.addEventListener("change", () => shown.update());
  const builder = box("oddlings builder", box("desk", page, notice.element), createBanners(desk));
  return menu(stage, builder, { onBack: () => shown === lobby || show(lobby) });
}
