import type { Result, Run } from "../job.ts";
import { Delivery, QUEUE_VERSION } from "./protocol.ts";

/** As one, up to the first death. */
export function joined(deliveries: readonly Delivery[]): Pick<Delivery, "results" | "death"> {
  const fatal = deliveries.findIndex(({ death }) => death !== undefined);
  const whole = fatal === -1 ? deliveries : deliveries.slice(0, fatal + 1);
  return { results: whole.flatMap(({ results }) => results), death: deliveries[fatal]?.death };
}

/** What a job gave, if that is a line for each of its runs. */
export function checked(
  runs: readonly Run[],
  value: unknown,
  failedReason: string | undefined,
): Delivery {
  const { data } = Delivery.safeParse(value);
  const isSound =
    data &&
    (data.results.length === runs.length || data.death !== undefined) &&
    data.results.every((result, index) => isResultOf(runs[index], result));
  if (isSound) return data;
  const reason = failedReason ?? "what came back is not their lines";
  const death = `The runs from seed ${runs[0].seed} on were lost in the queue: ${reason}.`;
  return { version: QUEUE_VERSION, results: [], time: 0, death };
}

function isResultOf(run: Run | undefined, { variant, seed, line }: Result): boolean {
  if (run?.variant !== variant || run.seed !== seed || /[\n\r]/.test(line)) return false;
  try {
    return JSON.parse(line).seed === seed;
  } catch {
    return false;
  }
}
