import {
  createEngine,
  defineEvent,
  definePlugin,
  defineResource,
  type SceneData,
  Timeline,
  u8,
} from "tickloom";
import { createAudio } from "tickloom/io/audio";
import { sound } from "tickloom/systems/sound";

const Beeped = defineEvent("Beeped", { kind: u8(), rise: u8() });
const Mood = defineResource("Mood", { level: u8() });
const game = definePlugin({ name: "game", events: [Beeped], resources: [Mood] });

/** Listens in on whatever is connected to the speakers. */
const heard = { analyser: undefined as AnalyserNode | undefined, starts: 0 };
const { connect } = GainNode.prototype;
GainNode.prototype.connect = function (this: GainNode, target: AudioNode) {
  if (target instanceof AudioDestinationNode) {
    heard.analyser = new AnalyserNode(this.context, { fftSize: 2048, smoothingTimeConstant: 0 });
    Reflect.apply(connect, this, [heard.analyser]);
  }
  return Reflect.apply(connect, this, [target]);
} as typeof connect;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...when) {
  heard.starts++;
  start.apply(this, when);
};

async function begin(keys: object) {
  const errors: string[] = [];
  const audio = createAudio({
    assetUrl: (path) => `/assets/${path}`,
    onError: (error) => errors.push(error.message),
  });
  const sceneOf = (more: object): SceneData => ({ plugins: [game], entities: [], ...more });
  const host = { defaultPlugins: [sound], readFile: async () => new Uint8Array(1) };
  const engine = await createEngine(sceneOf(keys), { host, io: audio });
  const timeline = new Timeline(engine);
  await audio.loaded();
  const context = () => heard.analyser?.context as AudioContext;

  /** What comes out once the audio clock has moved on by `seconds`. */
  async function listen(seconds = 0.1) {
    const analyser = heard.analyser as AnalyserNode;
    const until = context().currentTime + seconds;
    while (context().currentTime < until) await new Promise((done) => setTimeout(done, 5));
    const samples = new Float32Array(analyser.fftSize);
    const spectrum = new Float32Array(analyser.frequencyBinCount);
    analyser.getFloatTimeDomainData(samples);
    analyser.getFloatFrequencyData(spectrum);
    const loudest = spectrum.indexOf(Math.max(...spectrum));
    return {
      peak: Math.max(...samples.map(Math.abs)),
      last: samples[samples.length - 1],
      hertz: (loudest * context().sampleRate) / analyser.fftSize,
      clock: context().currentTime,
    };
  }

  return {
    audio,
    engine,
    timeline,
    errors,
    heard,
    context,
    listen,
    beep: (values = {}, times = 1) =>
      engine.edit((world) => {
        for (let sent = 0; sent < times; sent++) world.emit(Beeped, values);
      }),
    beepAfter: (ticks: number) => engine.edit((world) => world.after(ticks, Beeped)),
    setMood: (level: number) => engine.edit((world) => (world.resource(Mood).level = level)),
    async load(next: object, beeping = false) {
      engine.edit((world) => {
        if (beeping) world.emit(Beeped);
        world.loadScene(sceneOf(next));
      });
      await engine.advance(1);
    },
  };
}

declare global {
  interface Window {
    beginAudio: typeof begin;
    rig: Awaited<ReturnType<typeof begin>>;
  }
}
window.beginAudio = begin;
