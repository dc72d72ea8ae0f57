import { Engine, messageOf, type Scene, saveRecording, Timeline } from "tickloom";
import type { Environment } from "./environment.ts";
import { Episode } from "./episode.ts";
import { Senses } from "./senses.ts";

/** An episode's seed, and every action of it in order. */
interface Play {
  readonly seed: number;
  readonly actions: ArrayLike<number>;
}

/** Plays an episode again, and gives its recording. */
export async function recordEpisode(
  environment: Environment,
  scene: Scene,
  play: Play,
): Promise<Uint8Array> {
  const { sceneToWatch } = environment;
  const plain = await record(environment, scene, play);
  if (sceneToWatch === undefined) return plain.recording;
  try {
    const shown = await record(environment, await scene.library.read(sceneToWatch, scene), play);
    if (shown.ending === plain.ending) return shown.recording;
    throw new Error("the same seed and actions end in another observation or score.");
  } catch (thrown) {
    const why = `"sceneToWatch" cannot play the episode with seed ${play.seed}`;
    console.warn(`${why}, so it is recorded in ${scene.path}: ${messageOf(thrown)}`);
    return plain.recording;
  }
}

async function record(environment: Environment, scene: Scene, { seed, actions }: Play) {
  const engine = new Engine(scene, { seed });
  try {
    await engine.advance(0);
    // No keyframe but the first is needed.
    const timeline = new Timeline(engine, { budget: 0 });
    const episode = new Episode(environment, engine);
    await episode.playFromStart(actions);
    return { recording: saveRecording(timeline), ending: endingOf(environment, episode) };
  } finally {
    engine.world.dispose();
  }
}

/** All that the agents know of where an episode has got to, as text to compare. */
function endingOf(environment: Environment, { engine, steps, isOver }: Episode): string {
  const senses = new Senses(environment);
  const seen = Array.from({ length: environment.spaces.agents }, (_, index) => [
    senses.score(engine.world, index + 1),
    ...senses.observe(engine.world, index + 1),
  ]);
  return JSON.stringify([steps, isOver, seen]);
}
