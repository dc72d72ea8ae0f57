import { Engine, type Scene, saveRecording, Timeline } from "tickloom";
import type { Environment } from "./environment.ts";
import { Episode } from "./episode.ts";

/** Plays an episode again from its seed and every action of it, in order, and gives its recording. */
export async function recordEpisode(
  environment: Environment,
  scene: Scene,
  seed: number,
  actions: ArrayLike<number>,
): Promise<Uint8Array> {
  const { agents, actionSize } = environment.spaces;
  const engine = new Engine(scene, { seed });
  try {
    await engine.advance(0);
    // No keyframe but the first is needed.
    const timeline = new Timeline(engine, { budget: 0 });
    const episode = new Episode(environment, engine);
    const action = new Float32Array(actionSize);
    episode.begin();
    await episode.finish();
    for (let start = 0; start < actions.length; start += agents * actionSize) {
      episode.act(actions, start, action);
      await episode.finish();
    }
    return saveRecording(timeline);
  } finally {
    engine.world.dispose();
  }
}
