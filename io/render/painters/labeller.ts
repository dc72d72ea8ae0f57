import { Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import type { Feed } from "../feed/feed.ts";
import type { LabelAtlas } from "../pictures/label-atlas.ts";
import type { LabelStyle, Typefaces } from "../pictures/lettering.ts";
import type { View } from "../view.ts";
import { magnifier } from "./magnifier.ts";

/** Pixels. Larger text is magnified from this size, and its edges are sharpened. */
const LARGEST_SIZE = 256;
/** Text smaller than this many pixels is not drawn. */
const SMALLEST_SIZE = 0.5;
/** While the zoom is changing, labels are stretched up to this factor before they are drawn anew. */
const MOST_STRETCH = 1.3;
const COLOUR_EMOJI = /\p{Emoji_Presentation}|\uFE0F/u;

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Gives each Text in view a label of the size that it has on screen. */
export class Labeller {
  /** By id. 0 is none. */
  labels = new Uint32Array(0);
  /** Pixels in a unit of the world, as the labels are drawn. */
  #unit = 0;
  /** For each camera, that unit and the one that its last frame had. */
  readonly #units = new Map<number, readonly [drawn: number, last: number]>();
  #isStretched = false;
  /** Those that the atlas's labels were drawn with. */
  #typefaces: Typefaces | undefined;

  constructor(private readonly atlas: LabelAtlas) {}

  /** Whether to draw again. Asking clears it, so that a camera that has gone asks only once. */
  wantsRedraw(): boolean {
    const answer = this.#isStretched;
    this.#isStretched = false;
    return answer;
  }

  update(feed: Feed, view: View, typefaces: Typefaces | undefined): void {
    if (typefaces !== this.#typefaces) this.atlas.clear();
    this.#typefaces = typefaces;
    const { idLimit } = feed.world;
    if (this.labels.length !== idLimit) this.labels = new Uint32Array(idLimit);
    const camera = view.viewport?.id ?? 0;
    const [drawn, last] = this.#units.get(camera) ?? [0, 0];
    const stretch = Math.max(view.scale / drawn, drawn / view.scale);
    this.#unit = view.scale === last || stretch > MOST_STRETCH ? view.scale : drawn;
    this.#units.set(camera, [this.#unit, view.scale]);
    this.#isStretched ||= this.#unit !== view.scale;

    if (this.#assign(feed, view, 1)) return;
    // First drop the labels that are no longer shown, then grow, and only then give up detail.
    this.atlas.clear();
    for (let detail = 1; !this.#assign(feed, view, detail); ) {
      if (!this.atlas.grow()) detail /= 2;
    }
  }

  /** Gives false if the atlas ran out of room. */
  #assign(feed: Feed, view: View, detail: number): boolean {
    const { world } = feed;
    const { labels, atlas } = this;
    const text = world.columns(Text);
    const { unitOf, scaleOf } = magnifier(feed, view, this.#unit);
    const isNear = nearnessTest(feed, view);
    const style = {} as Mutable<LabelStyle>;
    for (const id of feed.members.ids) {
      const em = text.size[id];
      const scale = scaleOf(id);
      style.text = world.textOf(text.value[id]);
      style.font = world.textOf(text.font[id]);
      style.weight = text.weight[id];
      style.italic = text.italic[id] !== 0;
      style.underline = text.underline[id] !== 0;
      style.strikeout = text.strikeout[id] !== 0;
      style.justify = text.justify[id] !== 0;
      style.kerning = text.kerning[id] !== 0;
      const typeface = this.#typefaces?.(style.font);
      const size = roundedSize(em * unitOf(id) * roundedScale(scale) * detail);
      style.size = Math.min(size, typeface?.ownSize ?? size);
      style.align = text.align[id] / 2;
      style.lineHeight = text.lineHeight[id];
      style.wrap = text.wrap[id] / em;
      style.outline = Math.min(1, text.outline[id] / em);
      const hasEmoji = !typeface?.ownSize && COLOUR_EMOJI.test(style.text);
      style.paint = hasEmoji ? text.colour[id] >>> 8 : undefined;
      const reach = (style.text.length + 1) * Math.max(2, style.lineHeight) * em * scale;
      if (style.text === "" || !(style.size >= SMALLEST_SIZE) || !isNear(id, reach)) labels[id] = 0;
      else if (!isSameStyle(style, atlas.styles[labels[id]])) {
        const label = atlas.numberOf({ ...style }, typeface);
        if (label === undefined) return false;
        labels[id] = label;
      }
    }
    return true;
  }
}

/** Whether something within `reach` units of an entity could be in view at any time in this tick. */
function nearnessTest({ world, onScreen, viewCentreOf }: Feed, view: View) {
  if (onScreen) return () => true;
  const { x, y } = world.columns(Position);
  // A turned view can reach as far as its diagonal along either axis.
  const reachOf = (side: number) =>
    (view.angle === 0 ? side : Math.hypot(view.width, view.height)) / view.scale / 2;
  const halfWidth = reachOf(view.width) + view.longestStep;
  const halfHeight = reachOf(view.height) + view.longestStep;
  return (id: number, reach: number) => {
    const centre = viewCentreOf?.(id, view) ?? view;
    return (
      (Math.abs(x[id] - centre.x) < halfWidth + reach &&
        Math.abs(y[id] - centre.y) < halfHeight + reach) ||
      !world.has(id, Position)
    );
  };
}

function roundedSize(pixels: number): number {
  return Math.min(LARGEST_SIZE, Math.round(pixels * 4) / 4);
}

/** Up to half an octave, so that a pulsing label is not drawn anew in every frame. */
function roundedScale(scale: number): number {
  return scale === 1 ? 1 : 2 ** (Math.ceil(Math.log2(scale) * 2) / 2);
}

function isSameStyle(a: LabelStyle, b: LabelStyle | undefined): boolean {
  return (
    a.text === b?.text &&
    a.size === b.size &&
    a.font === b.font &&
    a.weight === b.weight &&
    a.italic === b.italic &&
    a.underline === b.underline &&
    a.strikeout === b.strikeout &&
    a.justify === b.justify &&
    a.kerning === b.kerning &&
    a.align === b.align &&
    a.lineHeight === b.lineHeight &&
    a.wrap === b.wrap &&
    a.outline === b.outline &&
    a.paint === b.paint
  );
}
