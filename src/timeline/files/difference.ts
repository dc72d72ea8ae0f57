import type { Engine } from "../../runtime/live/engine.ts";
import type { World } from "../../runtime/world.ts";
import type { SceneHost } from "../../scene/host.ts";
import { fileError } from "../../scene/problems.ts";
import { compareIn } from "../compare.ts";
import { hashParts } from "../hash.ts";
import { unpack } from "./container.ts";
import { replayRecording } from "./replay.ts";
import { openGame } from "./save.ts";
import { storedRecording } from "./schemas.ts";

/** A recording, and what messages call it. */
export interface NamedRecording {
  readonly file: string;
  readonly bytes: Uint8Array;
}

/** Where two recordings first differ. */
export interface Difference {
  readonly tick: number;
  /** Such as `Position.x`, `has Position` or `random`. */
  readonly field: string;
  /** 0 if the field is not an entity's. */
  readonly entity: number;
  /** The field's value in each recording, as text. */
  readonly values?: readonly [string, string];
  /** The other fields that differ at that tick. */
  readonly others: readonly string[];
  /** Whether the two had different input in that tick. */
  readonly isOfInput: boolean;
  /** All this in sentences. */
  readonly message: string;
}

/**
 * The first difference between two recordings, in the ticks that both hold. One that was saved after
 * a desync holds the state that its machine had, which need not be what a replay comes to.
 */
export async function compareRecordings(
  first: NamedRecording,
  second: NamedRecording,
  host?: SceneHost,
): Promise<{ from: number; to: number; difference: Difference | undefined }> {
  const engines: Engine[] = [];
  try {
    const sides = [await open(first, host, engines), await open(second, host, engines)];
    const from = Math.max(...sides.map(({ timeline }) => timeline.start));
    const to = Math.min(...sides.map(({ end }) => end));
    if (from > to) throw fileError(second.file, `it has no tick in common with ${first.file}.`);
    const inputsAt = (tick: number) =>
      sides.map(({ timeline }) => JSON.stringify(timeline.inputs.at(tick)));
    const isOfInput = (tick: number) => tick > from && new Set(inputsAt(tick)).size > 1;
    // Two runs of a game that breaks the state rule may differ where its machines did not.
    let tick = sides.some(({ endState }) => endState?.tick === to) ? Math.min(from + 1, to) : from;
    if (tick > from) while (tick < to && !isOfInput(tick)) tick++;
    for (; tick <= to; tick++) {
      const worlds: World[] = [];
      for (const { engine, endState } of sides) {
        if (endState?.tick !== tick) await engine.advance(tick - engine.tick);
        worlds.push((endState?.tick === tick ? endState : engine).world);
      }
      const difference = differenceAt(tick, worlds, [first.file, second.file], isOfInput(tick));
      if (difference) return { from, to, difference };
    }
    return { from, to, difference: undefined };
  } finally {
    for (const { world } of engines) world.dispose();
  }
}

async function open(
  { file, bytes }: NamedRecording,
  host: SceneHost | undefined,
  engines: Engine[],
) {
  const { engine, timeline } = await replayRecording(bytes, { host, file, to: 0, budget: 0 });
  engines.push(engine);
  const { content, binary } = unpack("recording", file, bytes, storedRecording);
  const [end] = content.checkpoints[content.checkpoints.length - 1];
  if (!content.endState) return { engine, timeline, end };
  const { engine: endState } = await openGame(binary.slice(-content.endState), { host, file });
  engines.push(endState);
  return { engine, timeline, end, endState };
}

function differenceAt(
  tick: number,
  [first, second]: readonly World[],
  files: readonly string[],
  isOfInput: boolean,
): Difference | undefined {
  const [ours, theirs] = [hashParts(first), hashParts(second)];
  const names = new Set([...ours.keys(), ...theirs.keys()]);
  const [name, ...others] = [...names].filter((part) => ours.get(part) !== theirs.get(part));
  if (name === undefined) return undefined;
  const found = compareIn(name, first, second);
  const { field = name, entity = 0 } = found ?? {};
  const values = found && ([found.expected, found.found] as const);
  const owner = entity === 0 ? "" : ` of ${first.describe(entity)}`;
  const shown = values ? `: ${values[0]} in ${files[0]}, and ${values[1]} in ${files[1]}` : "";
  const message = [
    `The first difference is at tick ${tick}, in "${field}"${owner}${shown}.`,
    others.length > 0 && `These differ too: ${others.join(", ")}.`,
    isOfInput && "The two had different input in that tick.",
  ];
  return {
    tick,
    field,
    entity,
    values,
    others,
    isOfInput,
    message: message.filter(Boolean).join(" "),
  };
}
