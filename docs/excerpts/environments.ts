import { writeFile } from "node:fs/promises";
import { openBatch } from "tickloom/batch";
import type { Batch } from "tickloom/io/environments";

export async function playAtRandom(): Promise<number> {
  const batch = await openBatch("scenes/pingpong/environment.ts", { worlds: 256, workers: 2 });
  let points = 0;
  for (let step = 0; step < 1000; step++) {
    await batch.step(batch.actions.map(() => Math.floor(3 * Math.random())));
    for (const reward of batch.rewards) points += reward;
  }
  await batch.close();
  return points;
}

export async function keepEpisode(batch: Batch, world: number): Promise<void> {
  if (batch.terminated[world]) await writeFile("lost.recording", await batch.recording(world));
}
