import { el, menu, type Stage, setText } from "tickloom/io/browser";
import { Night } from "../night.ts";
import { CARDS, Offer, Upgrade } from "../upgrades.ts";
import type { Part } from "./part.ts";

export function createOffer(stage: Stage): Part {
  const cards = CARDS.map(createCard);
  const element = el(
    "div",
    { className: "screen offer" },
    el("h2", {}, "The flame grows"),
    el("div", { className: "cards" }, ...cards.map((card) => card.element)),
  );
  return {
    element: menu(stage, element),
    show(world) {
      element.hidden = world.resource(Night).phase !== "choosing";
      if (element.hidden) return;
      for (const card of cards) card.show(world);
    },
  };
}

function createCard(action: string, place: number): Part {
  const [icon, title, rank, about] = [el("span", { className: "icon" }), el("b"), el("i"), el("p")];
  const key = el("kbd", { className: "tl-key tl-no-touch" }, String(place + 1));
  const element = el(
    "button",
    { className: "card", "data-control": action },
    icon,
    title,
    rank,
    about,
    key,
  );
  return {
    element,
    show(world) {
      const { cards } = world.read(Offer);
      element.hidden = cards[place] === 0;
      if (element.hidden) return;
      const upgrade = world.read(cards[place], Upgrade);
      icon.style.setProperty("--icon", String(upgrade.icon));
      setText(title, upgrade.title);
      setText(rank, upgrade.rank === 0 ? "New" : `Rank ${upgrade.rank + 1} of ${upgrade.topRank}`);
      setText(about, upgrade.about);
    },
  };
}
