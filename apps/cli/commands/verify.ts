import type { Command } from "commander";
import { hashWorld, readScene, verifyRun } from "tickloom";
import { enginePath } from "../../../io/node/paths.ts";
import { FailedCheck } from "../failure.ts";
import { host } from "../host.ts";
import { counted, print, printJson } from "../output.ts";
import { type PlayOptions, playCommand, scriptedIo, warnOfUnusedInput } from "../play.ts";
import { withProgress } from "../progress.ts";
import { type OnlineOptions, verifyPeers, withOnlineOptions } from "../verify-peers.ts";

const ADVICE =
  "Keep all that affects a later tick in the world: not in a closure or a module, and not from Math.random or the clock.";

export function verifyCommand(): Command {
  const command = playCommand("verify").description(
    "rewinds and re-runs a scene all along the way, and names the first difference",
  );
  return withOnlineOptions(command).action((path: string, options: OnlineOptions) =>
    options.online ? verifyPeers(path, options, ADVICE) : verify(path, options),
  );
}

async function verify(path: string, options: PlayOptions): Promise<void> {
  const { ticks, seed, backend, threads, json } = options;
  const outside = await scriptedIo(options);
  const file = enginePath(path);
  const scene = await readScene(file, host);
  const { engine, divergence } = await withProgress(ticks, (progress) =>
    verifyRun(scene, { ticks, seed, backend, threads, io: [outside, progress] }),
  );
  if (divergence) {
    const { message, ...where } = divergence;
    throw new FailedCheck(`${file}: ${message}\n${ADVICE}`, where);
  }
  warnOfUnusedInput(outside, options);
  const { tick, status } = engine;
  const hash = hashWorld(engine.world);
  if (json) return printJson({ tick, status, hash });
  const early = tick < ticks ? ` The scene is ${status}, so no more could run.` : "";
  print(`${file}: no difference in ${counted(tick, "tick")}, hash ${hash}.${early}`);
}
