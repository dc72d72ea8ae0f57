import { strFromU8, strToU8 } from "fflate";
import { saveRecording } from "tickloom";
import * as z from "zod/mini";
import type { Bench } from "../bench.ts";
import { keepInTab, keptInTab } from "../tab-storage.ts";
import { readRecording } from "./recording.ts";
import { hasPlayersWork, type Run } from "./run.ts";
import { untilServerAnswers } from "./server.ts";
import type { Session } from "./session.ts";

const KeptRun = z.object({
  /** The demo's scene at the time. */
  scene: z.string(),
  /** A character for each byte. */
  recording: z.string(),
  tick: z.number(),
  paused: z.boolean(),
});

/**
 * No run is lost unasked. When the development server reloads the page, the run goes on in the new
 * one. Before any other way out but a link, the browser asks.
 */
export async function guardRun(bench: Bench, session: Session): Promise<void> {
  const key = `run:${session.projectId}:${bench.demo.name}`;
  let cause: "server" | "link" | undefined;
  let isServerDown = false;
  let isLeaving = false;
  bench.project.hot?.on("vite:beforeFullReload", () => {
    cause = "server";
  });
  // Vite's reload after an outage comes unannounced, and so looks just like closing the tab.
  bench.project.hot?.on("vite:ws:disconnect", async () => {
    if (isLeaving) return;
    isServerDown = true;
    await untilServerAnswers();
    cause = "server";
    location.reload();
    // Vite waits for this listener, and would then reload a second time.
    await new Promise(() => {});
  });
  addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const opensElsewhere = ctrlKey || metaKey || shiftKey;
    if (!opensElsewhere && (target as Element).closest(".wb-card, .brand")) cause = "link";
  });
  addEventListener("beforeunload", (event) => {
    const { run, hasScene } = session.reloader;
    // An online match goes on among the others, and a reload comes back to it.
    const isOnline = bench.game.lobby?.session !== undefined;
    const isKept =
      (cause === "server" || isServerDown) && hasScene && !isOnline && keep(key, bench, run);
    // What is kept in the tab outlasts a reload, but not the tab.
    const isSafe = isOnline || cause === "link" || (cause === "server" && isKept);
    const isLost = !isSafe && hasPlayersWork(run);
    if (isLost || session.files.drafts.isFailing) event.preventDefault();
    isLeaving = !event.defaultPrevented;
    cause = undefined;
  });

  const kept = keptInTab(key);
  if (kept === undefined) return;
  await resume(bench, session, kept).catch((error) =>
    bench.showError("The run cannot go on", error),
  );
  keepInTab(key, undefined);
}

/** False if it cannot be kept, as when it is too long for the browser's storage. */
function keep(key: string, { demo }: Bench, { timeline, tick, paused }: Run): boolean {
  try {
    const recording = strFromU8(saveRecording(timeline), true);
    const kept: z.infer<typeof KeptRun> = { scene: demo.scene, recording, tick, paused };
    return keepInTab(key, JSON.stringify(kept));
  } catch {
    return false;
  }
}

async function resume(bench: Bench, { reloader }: Session, text: string): Promise<void> {
  const { scene, recording, tick, paused } = KeptRun.parse(JSON.parse(text));
  if (scene !== bench.demo.scene) return;
  const read = await readRecording(bench.host, {
    name: "The run",
    bytes: strToU8(recording, true),
  });
  void reloader.reload({ run: { ...read, tick, paused } });
}
