import type { Trainer } from "tickloom/components/battle";
import { type Child, el } from "tickloom/io/browser";
import { box, button, redraw, whenChanged } from "../widgets.ts";
import type { Desk } from "./desk.ts";
import { titleOf } from "./team-facts.ts";

/** What stays in view on both screens: a team that is not saved, and a deletion that can be undone. */
export function createBanners({ stage, shelf }: Desk): HTMLElement {
  const element = box("banners");
  const unsavedTeams = () => [...shelf.unsaved.values()].filter((it) => it !== undefined);
  const quoted = (trainer: Trainer) => `“${titleOf(trainer)}”`;

  function warning(teams: readonly Trainer[]): string | undefined {
    if (teams.length === 0) return undefined;
    const [subject, them] =
      teams.length === 1 ? [`${quoted(teams[0])} is`, "it"] : [`${teams.length} teams are`, "them"];
    return `${subject} not saved: this browser’s storage is full or blocked. Export ${them} before you leave.`;
  }

  const banner = (role: string, text: string, ...buttons: Child[]) =>
    el("div", { role }, el("p", {}, text), ...buttons);
  const show = whenChanged(({ unsaved, deleted }: Record<string, string | undefined>) =>
    redraw(
      element,
      unsaved && banner("alert", unsaved),
      deleted &&
        banner(
          "status",
          `${deleted} was deleted.`,
          button("Bring it back", () => shelf.undoDelete()),
          button("×", () => shelf.forgetDeleted(), { "aria-label": "Dismiss" }),
        ),
    ),
  );

  const { signal } = stage;
  shelf.addEventListener("change", () => {
    const [, deleted] = shelf.deleted.at(-1) ?? [];
    show({ unsaved: warning(unsavedTeams()), deleted: deleted && quoted(deleted) });
  });
  const askFirst = (event: Event) => unsavedTeams().length > 0 && event.preventDefault();
  addEventListener("beforeunload", askFirst, { signal });
  return element;
}
