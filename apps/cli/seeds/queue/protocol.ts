// All that is stored on a queue's server or sent through it. Each side checks what it reads.
import * as z from "zod/mini";
import { LARGEST_SEED, MOST_WORKERS } from "../../options.ts";
import { MOST_VARIANTS, variantCount } from "../variations.ts";

/** Rises with any change to these messages, or to what a line holds. */
export const QUEUE_VERSION = 1;

/** A sweep's queue is named by its id, so all its keys start with `tickloom:ID:`. */
export const PREFIX = "tickloom";
/** Where runners call for workers. A server's databases share their channels, hence the number. */
export const callsOf = (database: number): string => `${PREFIX}:calls:${database}`;
/** Where workers answer. The runner listens for as long as it lives. */
export const answersOf = (sweep: string): string => `${PREFIX}:${sweep}:answers`;
export const planKeyOf = (sweep: string): string => `${PREFIX}:${sweep}:plan`;

/** Ms between a runner's calls. */
export const CALL_EVERY = 1000;
export const MOST_RUNS_A_JOB = 256;
/** Times that a job may lose its worker. One that kills its workers must not go round them all. */
const MOST_STALLS = 5;

/** A dead worker's jobs go back when their locks have run out, and the runner has looked. In ms. */
export const LOCKING = { lockDuration: 5000, stalledInterval: 1000, maxStalledCount: MOST_STALLS };

const version = z.literal(QUEUE_VERSION);
const run = {
  variant: z.int().check(z.minimum(0), z.maximum(MOST_VARIANTS - 1)),
  seed: z.int().check(z.minimum(0), z.maximum(LARGEST_SEED)),
};

/** A call and an answer keep their form in every version, so that a mismatch can be told of. */
export const Call = z.object({ version: z.int(), sweep: z.uuid(), isOver: z.boolean() });

export const Answer = z.object({
  version: z.int(),
  worker: z.string().check(z.maxLength(300)),
  /** 0 until it has joined. */
  threads: z.int().check(z.minimum(0), z.maximum(MOST_WORKERS)),
  refusal: z.optional(z.string()),
});

/** What a sweep's runs have in common: names and values, and never code. */
export const Plan = z.object({
  version,
  identity: z.string(),
  scene: z.string(),
  ticks: z.int().check(z.minimum(0)),
  backend: z.enum(["simd", "scalar"]),
  input: z.optional(z.object({ path: z.string(), base64: z.string() })),
  vary: z
    .array(z.object({ path: z.string(), values: z.array(z.json()).check(z.minLength(1)) }))
    .check(z.refine((vary) => variantCount(vary) <= MOST_VARIANTS)),
});

/** A job's data. */
export const Order = z.object({
  version,
  runs: z.array(z.object(run)).check(z.minLength(1), z.maxLength(MOST_RUNS_A_JOB)),
});

/** A job's return value. */
export const Delivery = z.object({
  version,
  results: z.array(
    z.object({
      ...run,
      line: z.string(),
      failure: z.optional(z.string()),
      warnings: z.readonly(z.array(z.string())),
    }),
  ),
  /** How long its runs took, in ms. */
  time: z.number().check(z.minimum(0)),
  /** Why the results stop short: the next run ended its thread. */
  death: z.optional(z.string()),
});

export type Call = z.infer<typeof Call>;
export type Answer = z.infer<typeof Answer>;
export type Plan = z.infer<typeof Plan>;
export type Order = z.infer<typeof Order>;
export type Delivery = z.infer<typeof Delivery>;

/** Gives undefined for text that is not such a message. */
export function readMessage<Message>(
  schema: z.ZodMiniType<Message>,
  text: string,
): Message | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
