import { messageOf } from "tickloom";
import { type Child, el, setText } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { guardRun } from "./leaving.ts";
import { recordingBar } from "./recording-bar.ts";
import { type Session, sessionOf } from "./session.ts";

/** Lines of an error to show over the view. The editor lists every problem. */
const MOST_LINES = 12;

/** Hot reload: keeps the game in step with its files, and says over the view when it is not. */
export async function followFiles(bench: Bench): Promise<void> {
  const session = await sessionOf(bench);
  for (const show of [noticesOf(bench, session), recordingBar(bench, session.reloader)]) {
    session.onChange(show);
    show();
  }
  await guardRun(bench, session);
}

function noticesOf(bench: Bench, { reloader, files }: Session): () => void {
  const button = (text: string, onclick: () => void) =>
    el("button", { className: "tl-button", onclick }, text);
  const notice = (...children: Child[]) =>
    el(
      "div",
      { className: "tl-panel tl-notice tl-row", role: "status", style: "align-items: center" },
      ...children,
    );

  const bar = el("progress", { ariaLabel: "Replay" });
  const count = el("span", { style: "font-variant-numeric: tabular-nums" });
  const progress = notice(
    count,
    bar,
    button("Cancel", () => reloader.cancel()),
  );
  const cancelled = notice(
    "The game is older than its files.",
    button("Replay", () => reloader.reload()),
    button("Start again", () => reloader.reload({ fromStart: true })),
  );
  const heading = el("b");
  const details = el("p");
  const broken = el(
    "div",
    { className: "tl-panel tl-notice tl-error", role: "alert" },
    el("div", {}, heading, details),
  );
  const conflict = notice();
  bench.project.hot?.on("vite:ws:disconnect", () =>
    bench.showNotice(
      notice(
        "The development server has stopped, so the game no longer follows its files. Start it again, and reload the page if this message stays.",
      ),
    ),
  );

  /** The page itself says why a game could not start. */
  const isToldAlready = () =>
    !reloader.hasScene &&
    [...document.querySelectorAll(".tl-error p")].some(
      (other) => other !== details && other.textContent === details.textContent,
    );
  const toggle = (element: HTMLElement, isShown: boolean) => {
    if (!isShown) element.remove();
    else if (!element.isConnected) bench.showNotice(element);
  };
  return () => {
    const { status, hasScene } = reloader;
    if (status.is === "replaying") {
      setText(count, `Replaying tick ${status.tick} of ${status.target}`);
      Object.assign(bar, { max: status.target, value: status.tick });
    } else if (status.is === "broken") {
      const lines = messageOf(status.error).split("\n");
      setText(heading, hasScene ? "The last good version plays on" : "The scene cannot be loaded");
      setText(details, lines.slice(0, MOST_LINES).join("\n") + (lines[MOST_LINES] ? "\n…" : ""));
    }
    toggle(progress, status.is === "replaying");
    toggle(cancelled, status.is === "cancelled");
    // An error stays up while the next version is read, so that it does not flicker.
    if (status.is !== "reading") toggle(broken, status.is === "broken" && !isToldAlready());

    const paths = files.unsaved.filter((file) => file.isInConflict).map(({ path }) => path);
    setText(
      conflict,
      `${paths.join(", ")} has a change on disk that your unsaved text lacks. The game follows your text.`,
    );
    toggle(conflict, paths.length > 0);
  };
}
