import { stat } from "node:fs/promises";
import { resolvePath } from "tickloom";
import { identifyGame } from "../../../vite/identity/index.ts";
import { demandInside } from "../confined.ts";
import type { Job } from "../job.ts";
import { type Plan, QUEUE_VERSION } from "./protocol.ts";

export async function planOf(job: Job): Promise<Plan> {
  const { scene, ticks, backend, input } = job;
  return {
    version: QUEUE_VERSION,
    identity: await identityOf(job),
    scene,
    ticks,
    backend,
    input: input && { path: input.path, base64: Buffer.from(input.bytes).toString("base64") },
    vary: job.vary as Plan["vary"],
  };
}

/** Throws, with the reason to refuse it, unless this folder holds the same game as the runner's. */
export async function jobOf({ identity, scene, ticks, backend, input, vary }: Plan): Promise<Job> {
  const script = input && { path: input.path, bytes: Buffer.from(input.base64, "base64") };
  const job = { scene, ticks, backend, input: script, vary, isConfined: true };
  const own = await identityOf(job);
  if (own === identity) return job;
  throw new Error(`its copy of the game differs. It has ${own}, and the sweep needs ${identity}.`);
}

/** The same as online play's, and then that of each file which a varied value names, such as a level. */
async function identityOf({ scene, vary }: Job): Promise<string> {
  const files = [withoutFragment(scene)];
  await demandInside(files[0]);
  for (const text of new Set(vary.flatMap(({ values }) => values.flatMap(textsIn)))) {
    const path = resolvePath(files[0], withoutFragment(text));
    const found = await demandInside(path)
      .then(() => stat(path))
      .catch(() => undefined);
    if (found?.isFile()) files.push(path);
  }
  const identities = [];
  for (const file of files) identities.push(await identifyGame(file));
  return identities.join("+");
}

const withoutFragment = (path: string) => path.replace(/(?<=\.(json|m?[jt]s))#[^/]*$/, "");

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
