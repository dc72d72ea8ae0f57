import { type Command, InvalidArgumentError } from "commander";
import { compareRecordings, readScene } from "tickloom";
import { type OnlineVerdict, verifyOnline } from "tickloom/io/online";
import { enginePath } from "../../io/node/paths.ts";
import { LONGEST_DELAY } from "../../io/online/options.ts";
import { WORST_LINK } from "../../io/online/simulated/wire.ts";
import { FailedCheck } from "./failure.ts";
import { host } from "./host.ts";
import { wholeNumber } from "./options.ts";
import { counted, print, printJson, tell } from "./output.ts";
import { type PlayOptions, scriptedIo, warnOfUnusedInput } from "./play.ts";
import { withProgress } from "./progress.ts";

const LINK_OPTIONS = ["latency", "jitter", "loss", "delay"] as const;

export interface OnlineOptions
  extends PlayOptions,
    Partial<Record<(typeof LINK_OPTIONS)[number], number>> {
  readonly online?: boolean;
}

export function withOnlineOptions(command: Command): Command {
  return command
    .option("--online", "runs a peer for each player instead, over a simulated link")
    .option("--latency <ms>", "the link's delay, one way", numberUpTo(WORST_LINK.latency))
    .option("--jitter <ms>", "up to this much more, by chance", numberUpTo(WORST_LINK.jitter))
    .option(
      "--loss <share>",
      "the share of messages lost, such as 0.1",
      numberUpTo(WORST_LINK.loss),
    )
    .option("--delay <ticks>", "input delay; 2 by default", wholeNumber(LONGEST_DELAY))
    .hook("preAction", () => {
      const options = command.opts<OnlineOptions>();
      const given = LINK_OPTIONS.find((name) => options[name] !== undefined);
      if (given && !options.online) command.error(`error: --${given} needs --online.`);
    });
}

function numberUpTo(most: number): (typed: string) => number {
  return (typed) => {
    if (/^(\d+\.?\d*|\.\d+)$/.test(typed) && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Give a number from 0 to ${most}.`);
  };
}

/** `advice` is for a game that breaks the state rule. */
export async function verifyPeers(path: string, options: OnlineOptions, advice: string) {
  const { ticks, seed, backend, threads, latency, jitter, loss, delay, json } = options;
  const io = await scriptedIo(options);
  const file = enginePath(path);
  const scene = await readScene(file, host);
  const settings = { ticks, seed, backend, threads, latency, jitter, loss, delay, io };
  const verdict = await withProgress(ticks, (progress) =>
    verifyOnline(scene, { ...settings, progress }),
  );
  const { peers } = verdict;
  const fault = await faultIn(verdict, delay === 0);
  if (fault)
    throw new FailedCheck(`${file}: ${fault.message}\n${advice}`, { ...fault.where, peers });
  warnOfUnusedInput(io, options);
  if (peers.length === 1) tell(`warning: ${file} has one player, so nothing went over the link.`);
  const [{ tick, hash }] = peers;
  if (json) return printJson({ tick, hash, peers });
  print(
    `${file}: ${counted(peers.length, "peer")} in step for ${counted(tick, "tick")}, hash ${hash}.`,
  );
  for (const { player, rollbacks, rerunTicks } of peers) {
    print(
      `  player ${player}: ${counted(rollbacks, "rollback")}, ${counted(rerunTicks, "tick")} run again`,
    );
  }
}

async function faultIn({ peers, offline, desync }: OnlineVerdict, hasNoDelay: boolean) {
  if (desync) {
    const [first, second] = desync.recordings;
    // A game that cannot be read back from a recording still has its tick named.
    const found = await compareRecordings(first, second, host).catch(() => undefined);
    const { message = "", ...where } = found?.difference ?? { tick: desync.tick };
    return { message: `the peers' worlds differ at tick ${desync.tick}. ${message}`.trim(), where };
  }
  const expected = hasNoDelay ? offline : peers[0];
  const odd = peers.find(({ tick, hash }) => tick !== expected.tick || hash !== expected.hash);
  if (!odd) return undefined;
  const other = hasNoDelay ? "the run on one machine" : "player 1";
  return {
    message: `player ${odd.player} ends at tick ${odd.tick} with the hash ${odd.hash}, and ${other} at tick ${expected.tick} with ${expected.hash}.`,
    where: { tick: odd.tick },
  };
}
