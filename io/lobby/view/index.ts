import { el, setText } from "../../browser/element.ts";
import type { Game } from "../../browser/game.ts";
import { menu } from "../../browser/menu/index.ts";
import { installStyles } from "../../browser/styles.ts";
import type { Lobby } from "../lobby.ts";
import css from "./lobby.css?inline";
import { type Page, pageOf } from "./pages.ts";
import { createNews, summaryOf } from "./status.ts";

/** A button in the game's corner, a line of news, and a panel that covers the game while it is open. */
export function showLobby(game: Game, lobby: Lobby): void {
  installStyles(css);
  let isAskedFor = false;
  let shown: { readonly name: string; readonly page: Page } | undefined;
  let lastName = "";

  const close = () => {
    isAskedFor = false;
  };
  const onclick = () => {
    isAskedFor = true;
  };
  const [summary, delay] = [el("span"), el("small")];
  const button = el("button", { className: "tl-button tl-online-button", onclick }, summary, delay);
  const news = el("p", { className: "tl-panel tl-online-news", role: "status", hidden: true });
  const panel = el("div", { className: "tl-panel tl-online-panel tl-centre", role: "dialog" });
  const cover = el("div", { className: "tl-online-cover", hidden: true }, panel);
  // Beside the view's root and not in it, where the game's own styles and reloads would reach it.
  const root = el("div", { className: "tl-online" }, button, news, cover);
  game.root.after(root);
  const { canvas, keyboard, signal } = game;
  const stage = { root, canvas, keyboard, signal, onFrame: game.onFrame.bind(game) };
  menu(stage, panel, { onBack: () => shown?.page.back?.() });
  const latestNews = createNews(lobby);

  function followPanel(): void {
    const wanted = pageOf(lobby, close);
    // One page never leads to an optional other, such as the waiting room to the list of players.
    if (wanted.name !== lastName) close();
    lastName = wanted.name;
    const name = wanted.isOptional && !isAskedFor ? undefined : wanted.name;
    if (name !== shown?.name) {
      shown = name === undefined ? undefined : { name, page: wanted.create() };
      const { title = "", children = [] } = shown?.page ?? {};
      panel.ariaLabel = title;
      panel.replaceChildren(el("h2", { className: "tl-title" }, title), ...children);
      cover.hidden = !shown;
      game.root.inert = shown !== undefined;
    }
    shown?.page.update?.();
  }

  game.onFrame(() => {
    followPanel();
    const { text, mood, ping = "" } = summaryOf(lobby);
    setText(summary, text);
    setText(delay, ping);
    if (button.dataset.mood !== mood) button.dataset.mood = mood;
    setHidden(button, shown !== undefined || !(lobby.session ?? lobby.scene));
    setText(news, latestNews());
    setHidden(news, shown !== undefined || news.textContent === "");
  });
}

/** Every write makes the browser look at its styles again. */
function setHidden(element: HTMLElement, hidden: boolean): void {
  if (element.hidden !== hidden) element.hidden = hidden;
}
