import type { Values, World } from "tickloom";
import { Blend, Mask, Masked, Parallax } from "tickloom/components/layers";
import type { Point, View } from "../../view.ts";
import type { Families } from "./families.ts";
import { Holders } from "./holders.ts";

/** A mask, and the masks that apply besides it. */
export interface Clip {
  readonly mask: number;
  readonly invert: boolean;
  /** The number of another clip, or 0 for no more. */
  readonly next: number;
}

/** The blend mode, parallax and masks that each entity has, or takes from its ancestors. */
export class Styles {
  /** By id, a code of `BlendMode`. */
  readonly blends: Uint32Array;
  /** By id, the entity whose Parallax it follows, or 0. */
  readonly scrollers: Uint32Array;
  /** By id, the number of its clip, or 0. */
  readonly clipNumbers: Uint32Array;
  /** The clip that is numbered 1 comes first. */
  clips: Clip[] = [];
  /** The entities that the plain renderer would draw wrongly. */
  styled: number[] = [];
  /** Those of them that may show, or matter, where they do not stand: masks, and what has parallax. */
  displaced: number[] = [];
  readonly masks: Holders;
  readonly scrolling: Holders;
  /** Rises with every change. */
  version = 0;
  readonly #blended: Holders;
  readonly #masked: Holders;
  readonly #clipsByKey = new Map<number, number>();
  #familiesVersion = 0;

  constructor(
    private readonly world: World,
    private readonly families: Families,
  ) {
    this.blends = new Uint32Array(world.idLimit);
    this.scrollers = new Uint32Array(world.idLimit);
    this.clipNumbers = new Uint32Array(world.idLimit);
    this.#blended = new Holders(world, Blend, "mode");
    this.scrolling = new Holders(world, Parallax);
    this.masks = new Holders(world, Mask, "invert", "visible");
    this.#masked = new Holders(world, Masked, "by");
  }

  isStyled(id: number): boolean {
    return (this.blends[id] | this.scrollers[id] | this.clipNumbers[id] | this.masks.has[id]) !== 0;
  }

  /** The point of the world in the middle of the view, as an entity with parallax sees it. */
  viewCentreOf(id: number, view: View): Point {
    const scroller = this.scrollers[id];
    return scroller === 0 ? view : scrolledCentre(this.world.read(scroller, Parallax), view);
  }

  update(): void {
    const { families } = this;
    const sources = [this.#blended, this.scrolling, this.masks, this.#masked];
    const hasChanged = sources.filter((holders) => holders.catchUp()).length > 0;
    const mayInherit = this.styled.length > 0 && families.version !== this.#familiesVersion;
    this.#familiesVersion = families.version;
    if (!hasChanged && !mayInherit) return;

    this.version++;
    for (const id of this.styled) this.blends[id] = this.scrollers[id] = this.clipNumbers[id] = 0;
    this.styled = [];
    this.displaced = [];
    this.clips = [];
    this.#clipsByKey.clear();
    for (const id of families.members) this.#style(id, families.parents[id]);
    for (const { ids } of sources) {
      for (const id of ids) if (!families.isMember[id]) this.#style(id, 0);
    }
  }

  /** Id 0 is no entity, and has nothing to pass on. */
  #style(id: number, parent: number): void {
    const { world, blends, scrollers, clipNumbers } = this;
    blends[id] = this.#blended.has[id] ? world.columns(Blend).mode[id] : blends[parent];
    scrollers[id] = this.scrolling.has[id] ? id : scrollers[parent];
    const inherited = this.#clip(parent, clipNumbers[parent]);
    const named = this.#masked.has[id] ? world.columns(Masked).by.get(id) : 0;
    clipNumbers[id] = named === parent ? inherited : this.#clip(named, inherited);
    if (this.isStyled(id)) this.styled.push(id);
    if (scrollers[id] !== 0 || this.masks.has[id]) this.displaced.push(id);
  }

  /** Puts `mask` before the clip `next`, if it is a mask. Those who are masked alike share a clip. */
  #clip(mask: number, next: number): number {
    if (!this.masks.has[mask]) return next;
    const key = next * this.world.idLimit + mask;
    const number =
      this.#clipsByKey.get(key) ??
      this.clips.push({ mask, next, invert: this.world.columns(Mask).invert[mask] !== 0 });
    this.#clipsByKey.set(key, number);
    return number;
  }
}

/** The middle of the view, as something with this parallax sees it. */
export function scrolledCentre(
  { x, y, originX, originY }: Values<typeof Parallax.fields>,
  view: View,
): Point {
  const shift = view.viewport?.shift ?? { x: 0, y: 0 };
  return {
    x: view.x * x + (originX + shift.x) * (1 - x),
    y: view.y * y + (originY + shift.y) * (1 - y),
  };
}
