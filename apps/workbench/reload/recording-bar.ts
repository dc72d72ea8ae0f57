import { el, setText } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { hasSceneFile } from "./recording.ts";
import type { Reloader } from "./reloader.ts";

/** The strip under the header while a recording is open. Gives a function that brings it up to date. */
export function recordingBar(bench: Bench, reloader: Reloader): () => void {
  const name = el("b");
  const about = el("span");
  const trouble = el("p", { role: "alert" });
  const adopt = el(
    "button",
    {
      className: "tl-button",
      title: "Gives the recording's input to the scene as it is now",
      onclick: () => reloader.adoptRecording(),
    },
    "Replay on my files",
  );
  const back = el(
    "button",
    { className: "tl-button tl-primary", onclick: () => reloader.closeRecording() },
    "Back to the game",
  );
  const bar = el(
    "section",
    { className: "wb-recording", ariaLabel: "Open recording" },
    el("p", { role: "status" }, name, about),
    adopt,
    back,
  );

  return () => {
    const { recording } = reloader;
    if (!recording) return bar.remove();
    const { file, scene } = recording;
    setText(name, file.name);
    setText(about, ` is open. It plays ${scene.path} as it was when recorded.`);
    setText(trouble, recording.trouble);
    if (!recording.trouble) trouble.remove();
    else if (!trouble.parentNode) bar.append(trouble);
    adopt.disabled = !hasSceneFile(bench, scene.path);
    if (!bar.isConnected) document.querySelector("body > header")?.after(bar);
  };
}
