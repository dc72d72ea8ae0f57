/** What becomes of each number of an observation when the court is seen in a mirror. */
const MIRROR = [-1, -1, 1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1];
const PAIRS = 4;
/** A weaker lean than this leaves the racket alone. */
const DEAD_ZONE = 0.1;
const [LEFT, STAY, RIGHT] = [0, 1, 2];

/** Each pair of neurons has a weight for each input, and then one for its say in the result. */
const WEIGHTS_A_PAIR = MIRROR.length + 1;
export const WEIGHTS = PAIRS * WEIGHTS_A_PAIR;

interface Neuron {
  readonly weights: readonly number[];
  /** Toward the right. */
  readonly say: number;
  /** From -1 to 1, in the last choice. */
  level: number;
}

/**
 * A small neural network that plays ping-pong. Each neuron has a twin that sees the court in a mirror
 * and pulls the other way, so what it learns on one side it knows on the other.
 */
export class Network {
  readonly neurons: Neuron[] = [];

  constructor(readonly weights: readonly number[]) {
    for (let start = 0; start < WEIGHTS; start += WEIGHTS_A_PAIR) {
      const own = weights.slice(start, start + MIRROR.length);
      const say = weights[start + MIRROR.length];
      this.neurons.push(
        { weights: own, say, level: 0 },
        { weights: own.map((weight, input) => weight * MIRROR[input]), say: -say, level: 0 },
      );
    }
  }

  choose(observation: Float32Array): number {
    let lean = 0;
    for (const neuron of this.neurons) {
      let sum = 0;
      for (let at = 0; at < MIRROR.length; at++) sum += neuron.weights[at] * observation[at];
      // Shaped like Math.tanh, whose bits differ between browsers.
      neuron.level = sum / (1 + Math.abs(sum));
      lean += neuron.say * neuron.level;
    }
    if (Math.abs(lean) < DEAD_ZONE) return STAY;
    return lean > 0 ? RIGHT : LEFT;
  }
}
