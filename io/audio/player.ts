import type { EmittedEvent, EventType, Scene, World } from "tickloom";
import { cueMatches } from "../../systems/cues/conditions.ts";
import { playingMusic } from "../../systems/sound/music.ts";
import { type Cue, MusicLayers, SoundCues } from "../../systems/sound/tables.ts";
import { type Clip, Clips } from "./clips.ts";
import { Effects } from "./effects.ts";
import { Music } from "./music.ts";
import type { Speaker } from "./speaker.ts";

/** What one scene plays. */
interface Score {
  readonly scene: Scene;
  readonly cues: ReadonlyMap<EventType, readonly { cue: Cue; clip: Clip }[]>;
  readonly loops: ReadonlyMap<Cue, Clip>;
}

export function hasSound(world: World): boolean {
  if (!world.scene.catalogue.tables.has(SoundCues.name)) return false;
  return world.table(SoundCues).names.length + world.table(MusicLayers).names.length > 0;
}

/** Turns a world's events and state into effects and music. */
export class Player {
  readonly clips: Clips;
  readonly effects: Effects;
  readonly music: Music;
  #score: Score | undefined;
  /** The tick that loads a scene ends with events of the scene that it left. */
  #scoreLeft: Score | undefined;

  constructor(
    readonly speaker: Speaker,
    assetUrl: (path: string) => string,
    onError: (error: Error) => void,
  ) {
    this.clips = new Clips(speaker.context, assetUrl, onError);
    this.effects = new Effects(speaker);
    this.music = new Music(speaker);
  }

  enter(world: World): void {
    if (world.scene === this.#score?.scene) return;
    this.#scoreLeft = this.#score;
    this.#score = hasSound(world) ? this.#scoreOf(world) : undefined;
  }

  reload(world: World): void {
    this.clips.clear();
    this.#score = undefined;
    this.enter(world);
  }

  forgetSceneLeft(): void {
    this.#scoreLeft = undefined;
  }

  playEvents(events: readonly EmittedEvent[]): void {
    if (events.length === 0 || !this.speaker.isAwake) return;
    const played = new Set<Cue>();
    for (const { type, values } of events) {
      const cues = this.#scoreLeft?.cues.get(type) ?? this.#score?.cues.get(type);
      if (!cues) continue;
      for (const { cue, clip } of cues) {
        if (played.has(cue) || !cueMatches(cue, values)) continue;
        played.add(cue);
        this.effects.play(clip, cue.volume, cue.transposeBy ? Number(values[cue.transposeBy]) : 0);
      }
    }
  }

  arrangeMusic(world: World): void {
    const layers = new Map<Clip, number>();
    for (const cue of this.#score ? playingMusic(world) : []) {
      const clip = this.#score?.loops.get(cue);
      if (clip) layers.set(clip, cue.volume + (layers.get(clip) ?? 0));
    }
    this.music.arrange(layers);
  }

  #scoreOf(world: World): Score {
    const { scene } = world;
    const clipOf = (cue: Cue) => this.clips.get(cue.source, scene);
    const sounds = world.table(SoundCues);
    const music = world.table(MusicLayers);
    const cues = [...scene.catalogue.events.values()]
      .filter(({ name }) => sounds.has(name))
      .map(
        (type) => [type, sounds.get(type.name).map((cue) => ({ cue, clip: clipOf(cue) }))] as const,
      );
    const loops = music.names.flatMap((name) => music.get(name));
    return { scene, cues: new Map(cues), loops: new Map(loops.map((cue) => [cue, clipOf(cue)])) };
  }
}
