import type { World } from "tickloom";
import { Frames } from "tickloom/components/graphics";
import { BLOCK, Extremes } from "../feed/extremes.ts";
import type { Feed } from "../feed/feed.ts";
import type { Mirror } from "../feed/mirror.ts";
import { Nearness, Shortlist, SLACK } from "../feed/shortlist.ts";
import type { View } from "../view.ts";

/** Fewer sprites than this are drawn sooner than they are sifted. */
export const FEWEST_CULLED = 16_384;
/** In pixels, more than the shader adds for seams and soft edges. */
const FRINGE = 2;
/** Of half the view: what is this near is listed too, so that a moving camera seldom needs a new list. */
const SPARE = 0.25;

/**
 * Finds the blocks of sprites that lie far from a view, as most of a large map's tiles do. It reads
 * what the GPU is sent, so it follows every kind of write and rewind. In doubt, a block is in view.
 */
export class SpriteCuller {
  readonly #shortlist: Shortlist;
  readonly #nearness: Uint8Array;
  /** By block, how far a sprite may reach from its position, in units. */
  readonly #reaches: Float64Array;
  #reachesVersion = -1;
  readonly #extremes = new Map<Mirror, Extremes>();
  readonly #frames: FrameLimits;

  constructor(private readonly feed: Feed) {
    const blocks = Math.ceil(feed.world.idLimit / BLOCK);
    this.#shortlist = new Shortlist(blocks);
    this.#nearness = new Uint8Array(blocks);
    this.#reaches = new Float64Array(blocks);
    this.#frames = frameLimitsOf(feed.world);
  }

  /** The sprites in `displaced` are drawn wherever they stand. Undefined if all are, as when too many move for sifting to pay. */
  cull(view: View, displaced: readonly (readonly number[])[]): Shortlist | undefined {
    const places = ["x", "y", "xBefore", "yBefore"].map((name) => this.#of(name));
    const moving = Math.max(...places.map(({ unknown }) => unknown));
    if (moving * SLACK > this.feed.members.ids.length) return undefined;
    this.#measureReaches();
    this.#findNearness(view, places);
    for (const ids of displaced) {
      for (const id of ids) this.#nearness[Math.floor(id / BLOCK)] = Nearness.inView;
    }
    this.#shortlist.update(this.feed.members, this.#nearness);
    return this.#shortlist.ids && this.#shortlist;
  }

  #measureReaches(): void {
    const [width, height] = [this.#of("width"), this.#of("height")];
    const [pivotX, pivotY] = [this.#of("pivotX"), this.#of("pivotY")];
    const [a, b, c, d] = ["scaleX", "scaleY", "scaleXBefore", "scaleYBefore"].map((name) =>
      this.#of(name),
    );
    // Each only rises, and swapping a scale's two mirrors changes no reach.
    const sources = [width, height, pivotX, pivotY, a, b, c, d];
    const version = sources.reduce((sum, it) => sum + it.version, 0);
    if (version === this.#reachesVersion) return;
    this.#reachesVersion = version;

    const { side, slenderness, shift } = this.#frames;
    const reaches = this.#reaches;
    for (let at = 0; at < reaches.length; at++) {
      const given = Math.max(width.high[at], height.high[at]);
      const isGiven = width.low[at] > 0 && height.low[at] > 0;
      const size = isGiven ? given : Math.max(side, given * slenderness);
      const share = 0.5 + shift + Math.max(furthest(pivotX, at, 0.5), furthest(pivotY, at, 0.5));
      const now = Math.max(furthest(a, at, 0), furthest(b, at, 0));
      const scale = Math.max(now, furthest(c, at, 0), furthest(d, at, 0));
      // At any angle, and with a pivot that is moved to a whole unit.
      reaches[at] = Math.SQRT2 * (size * share + 1) * scale;
    }
  }

  #findNearness(view: View, [x, y, xBefore, yBefore]: readonly Extremes[]): void {
    const [cos, sin] = [Math.abs(Math.cos(view.angle)), Math.abs(Math.sin(view.angle))];
    // A sprite may be drawn at a whole unit.
    const margin = 1 + FRINGE / view.scale;
    const across = (view.width * cos + view.height * sin) / 2 / view.scale + margin;
    const up = (view.width * sin + view.height * cos) / 2 / view.scale + margin;
    const spare = Math.min(across, up) * SPARE;
    const nearness = this.#nearness.fill(Nearness.far);
    for (const { start, end } of this.feed.members.spans) {
      for (let at = Math.floor(start / BLOCK); at * BLOCK < end; at++) {
        const outX = distance(x, xBefore, at, view.x, view.longestStep) - across;
        const outY = distance(y, yBefore, at, view.y, view.longestStep) - up;
        const gap = Math.max(outX, outY) - this.#reaches[at];
        // A block that is not known has a gap of NaN, and so is in view.
        if (!(gap > spare)) nearness[at] = gap > 0 ? Nearness.near : Nearness.inView;
      }
    }
  }

  /** By mirror and not by name, since a pose's two mirrors swap names at each tick. */
  #of(name: string): Extremes {
    const mirror = this.feed.mirror(name);
    const extremes = this.#extremes.get(mirror) ?? new Extremes(mirror, this.#nearness.length);
    this.#extremes.set(mirror, extremes);
    return extremes.update();
  }
}

/** Along one axis, to a block. A sprite is drawn on its way from where it was, unless that is over a step away. */
function distance(now: Extremes, before: Extremes, block: number, to: number, step: number) {
  const low = Math.max(Math.min(now.low[block], before.low[block]), now.low[block] - step);
  const high = Math.min(Math.max(now.high[block], before.high[block]), now.high[block] + step);
  return Math.max(low - to, to - high);
}

function furthest({ low, high }: Extremes, block: number, from: number): number {
  return Math.max(high[block] - from, from - low[block]);
}

/** The most that any frame has of each. */
interface FrameLimits {
  side: number;
  /** Its longer side over its shorter. */
  slenderness: number;
  shift: number;
}

function frameLimitsOf(world: World): FrameLimits {
  const frames = world.table(Frames);
  const most = { side: 0, slenderness: 1, shift: 0 };
  for (const frame of frames.names.map((name) => frames.get(name))) {
    const { width, height } = frame.trim ?? frame;
    const { x, y } = frame.pivotShift ?? { x: 0, y: 0 };
    most.side = Math.max(most.side, width, height);
    most.slenderness = Math.max(most.slenderness, width / height, height / width);
    most.shift = Math.max(most.shift, Math.abs(x), Math.abs(y));
  }
  return most;
}
