import { el, setText } from "tickloom/io/browser";
import { Hero, heroOf } from "../hero.ts";
import { Foe } from "../horde.ts";
import { Night } from "../night.ts";
import { experienceToLeave, Upgrade } from "../upgrades.ts";
import { formatCount, formatTime, type Part } from "./part.ts";

/** The pictures in art/icons.svg. */
const ICONS = 10;

export function createHud(): Part {
  const [level, clock, score, horde] = [el("b"), el("b"), el("b"), el("b")];
  const experience = el("progress", { className: "experience", "aria-label": "Experience" });
  const health = el("progress", { className: "health", "aria-label": "Health" });
  const slots = Array.from({ length: ICONS }, (_, icon) => {
    const slot = el("span", { className: "icon" });
    slot.style.setProperty("--icon", String(icon));
    return slot;
  });
  const stat = (label: string, value: HTMLElement): HTMLElement =>
    el("div", { className: "tl-stat" }, label, value);
  const element = el(
    "div",
    { className: "hud" },
    experience,
    el("div", { className: "tl-top-left" }, stat("Level", level), health),
    el("div", { className: "tl-top clock" }, stat("Dawn in", clock)),
    el("div", { className: "tl-top-right" }, stat("Score", score), stat("Horde", horde)),
    el("div", { className: "tl-bottom kit" }, ...slots),
  );
  return {
    element,
    show(world) {
      const night = world.read(Night);
      const hero = world.read(heroOf(world), Hero);
      element.hidden = night.phase === "title";
      element.classList.toggle("bitten", hero.grace > 0 && night.phase === "playing");
      experience.value = hero.experience / experienceToLeave(hero.level);
      health.value = hero.health / hero.fullHealth;
      setText(level, hero.level);
      setText(clock, formatTime(Math.max(0, Math.ceil(night.dawn - night.clock))));
      setText(score, formatCount(night.score));
      setText(horde, formatCount(world.query(Foe).length));
      for (const id of world.query(Upgrade)) {
        const { icon, rank } = world.read(id, Upgrade);
        const slot = slots[icon];
        slot.hidden = rank === 0;
        setText(slot, rank);
      }
    },
  };
}
