// Built into each page, since WebDriver can neither run a script before a page's own nor read its console.
import { hashWorld } from "tickloom";

const errors: string[] = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", (event) =>
  errors.push(`Refused by ${event.violatedDirective}`),
);
console.error = (...parts) => errors.push(parts.join(" "));

// The battle draws its teams and its seed from this.
crypto.getRandomValues = (array) => array.fill(7);

/** Listens in on whatever is connected to the speakers. */
let speakers: AnalyserNode | undefined;
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    speakers = new AnalyserNode(this.context, { fftSize: 32768 });
    connect.call(this, speakers);
  }
  return connect.call(this, target);
};

/** Resolves once a frame that began after the call has been painted. */
async function shown() {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

window.spy = {
  errors,
  shown,
  hash: () => hashWorld(window.game.engine.world),

  /** Pauses at this tick, and waits until it is on the screen. */
  async goTo(tick: number) {
    const { engine, timeline, renderer } = window.game;
    engine.paused = true;
    if (tick <= timeline.end) timeline.seek(tick);
    else await engine.advance(tick - engine.tick);
    await renderer.whenReady();
    await shown();
  },

  /** Of the last 0.7 seconds or so. */
  loudness() {
    const samples = new Float32Array(32768);
    speakers?.getFloatTimeDomainData(samples);
    return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  },
  audioState: () => speakers?.context.state,
};
