import { saveRecording } from "tickloom";
import { el, setText } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { sessionOf } from "../reload/session.ts";

/** In bytes: above the most that a recording may hold when unpacked. */
const LARGEST = 1280 * 2 ** 20;

export function downloadRecording(bench: Bench): void {
  try {
    const bytes = saveRecording(bench.game.timeline) as Uint8Array<ArrayBuffer>;
    const href = URL.createObjectURL(new Blob([bytes]));
    const name = bench.demo.name.replace(/^.*\/|\.scene\.\w+$/g, "");
    el("a", { href, download: `${name}.recording` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    bench.showError("The recording cannot be saved", error);
  }
}

let withdraw: (() => void) | undefined;

/** Checks a recording to its end, and then puts it in the game's place, paused there. */
export async function openRecording(bench: Bench, file: File): Promise<void> {
  withdraw?.();
  const cancelling = new AbortController();
  const status = el("span", {}, `Opening ${file.name}…`);
  const onclick = () => cancelling.abort();
  const cancel = el("button", { className: "tl-button", onclick }, "Cancel");
  const notice = el("div", { className: "tl-panel tl-row", role: "status" }, status, cancel);
  bench.showNotice(notice);

  async function report(tick: number): Promise<void> {
    setText(status, `Replaying ${file.name}: tick ${tick}`);
    await new Promise((resolve) => setTimeout(resolve));
    cancelling.signal.throwIfAborted();
  }
  try {
    if (file.size > LARGEST) throw new Error(`${file.name} is larger than any recording.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { reloader } = await sessionOf(bench);
    if (await reloader.openRecording({ name: file.name, bytes }, report))
      bench.showPanel("timeline");
  } catch (error) {
    if (!cancelling.signal.aborted) {
      withdraw = bench.showError("The recording cannot be opened", error);
    }
  } finally {
    notice.remove();
  }
}
