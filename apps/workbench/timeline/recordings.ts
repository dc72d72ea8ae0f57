import {
  type Io,
  type Replay,
  replayRecording,
  type Scene,
  saveRecording,
  TickError,
} from "tickloom";
import { el, setText } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";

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
    let trouble = "";
    const isReplaced = await bench.replaceEngine(async (io) => {
      const replayed = await replay(bench, file, io, report);
      trouble = replayed.trouble;
      return replayed;
    });
    if (!isReplaced) return;
    bench.game.engine.paused = true;
    bench.showPanel("timeline");
    if (trouble) withdraw = bench.showError(file.name, trouble);
  } catch (error) {
    if (!cancelling.signal.aborted) {
      withdraw = bench.showError("The recording cannot be opened", error);
    }
  } finally {
    notice.remove();
  }
}

async function replay(bench: Bench, file: File, io: Io, onCheckpoint: (tick: number) => void) {
  if (file.size > LARGEST) throw new Error(`${file.name} is larger than any recording.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const warnings = new Set<string>();
  let scene: Scene | undefined;
  const firstScene: Io = {
    onReset({ world }) {
      scene ??= demandOfDemo(bench, world.scene);
    },
  };
  const playTo = (to?: number): Promise<Replay> =>
    replayRecording(bytes, {
      host: bench.host,
      file: file.name,
      io: [io, firstScene],
      to,
      onCheckpoint,
      onWarning: (warning) => warnings.add(warning),
    });

  let trouble = "";
  const { timeline, mismatch } = await playTo().catch((error) => {
    if (!(error instanceof TickError) || error.tick === 0) throw error;
    trouble = `The next tick fails. ${error.message}`;
    return playTo(error.tick - 1);
  });
  if (mismatch) {
    const where = `It plays differently now, somewhere from tick ${mismatch.after} to ${mismatch.tick}`;
    trouble = `${where}${warnings.size > 0 ? ": " : "."}${[...warnings].join("\n")}`;
  }
  return { timeline, scene, trouble };
}

/** A view reads its own game's definitions, and would fail on another's world. */
function demandOfDemo({ demo }: Bench, scene: Scene): Scene {
  const folder = demo.scene.replace(/[^/]*$/, "");
  if (!demo.view || scene.path.startsWith(folder)) return scene;
  throw new Error(`It is a recording of ${scene.path}. Open that game from the gallery first.`);
}
