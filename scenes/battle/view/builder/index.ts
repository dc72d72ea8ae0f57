import { menu, type Stage } from "tickloom/io/browser";
import { box } from "../widgets.ts";
import { createBanners } from "./banners.ts";
import type { Desk, Draft, Screen } from "./desk.ts";
import { createEditor } from "./editor.ts";
import { Notice } from "./notice.ts";
import { Shelf } from "./shelf.ts";
import "./builder.css";

type CreateLobby = (desk: Desk, edit: (draft: Draft) => void) => Screen;

/** The team builder, behind a lobby. It reads the content's tables, and knows of no battle. */
export function createBuilder(stage: Stage, createLobby: CreateLobby): HTMLElement {
  const notice = new Notice();
  const shelf = new Shelf((message) => notice.tell(message), stage.signal);
  const desk = { stage, shelf, notice };
  const lobby = createLobby(desk, (draft) => show(createEditor(desk, draft, () => show(lobby))));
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
