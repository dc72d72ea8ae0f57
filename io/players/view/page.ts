import { el } from "../../browser/element.ts";
import { pageInputs } from "../../browser/page-input.ts";
import type { Stage } from "../../browser/stage.ts";
import { createStorage } from "../../browser/storage.ts";
import { installStyles } from "../../browser/styles.ts";
import type { ActionLabels } from "../labels.ts";
import { Players } from "../players.ts";
import { ControlsPanel } from "./controls-panel.ts";
import { createJoinBar } from "./join-bar.ts";
import css from "./players.css?inline";
import { createSeatList } from "./seat-list.ts";

/** How `joinPanel` looks. */
export interface JoinPanelOptions {
  /** A CSS colour for each player, to match the game's own. */
  readonly colours?: readonly string[];
}

interface Page {
  readonly players: Players;
  /** Shown until the view has a join panel of its own. */
  readonly bar: HTMLElement;
  panel?: ControlsPanel;
  labels: ActionLabels;
}

const pages = new WeakMap<HTMLElement, Page>();

/** Who has which device in this page, and the controls that they have chosen. */
export function playersOf(stage: Stage): Players {
  return pageOf(stage).players;
}

/**
 * The list of seats, with what to press to join, for a view to put where it likes. The bar that a page
 * shows by itself then goes. The list is empty online, and in a scene for one player.
 */
export function joinPanel(stage: Stage, { colours }: JoinPanelOptions = {}): HTMLElement {
  const { players, bar } = pageOf(stage);
  bar.remove();
  return createSeatList(stage, players, colours);
}

/**
 * A button for a view, which opens a panel where people choose their own keys and buttons. Their choices
 * are kept in the browser. `labels` gives the words for actions whose names are not enough, and
 * their order.
 */
export function controlsButton(stage: Stage, labels: ActionLabels = {}): HTMLButtonElement {
  Object.assign(pageOf(stage).labels, labels);
  return createOpener(stage);
}

function createOpener(stage: Stage): HTMLButtonElement {
  function open(): void {
    const page = pageOf(stage);
    page.panel ??= new ControlsPanel(stage, page.players, page.labels);
    page.panel.open();
  }
  return el("button", { className: "tl-button tl-controls-button", onclick: open }, "Controls");
}

function pageOf(stage: Stage): Page {
  const known = pages.get(stage.root);
  if (known) return known;
  const input = pageInputs.get(stage.root);
  if (!input)
    throw new Error("This stage is not one from mountGame. Use `new Players` as its input.");
  installStyles(css);
  const { name, warn } = input.options;
  const storage = createStorage({ name: `${name} controls`, warn });
  const players = new Players({ ...input.options, storage });
  input.replace(players);
  const page = { players, bar: createJoinBar(stage, players, createOpener(stage)), labels: {} };
  stage.root.append(page.bar);
  pages.set(stage.root, page);
  return page;
}
