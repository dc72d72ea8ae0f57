import type { Component, World } from "tickloom";
import { Layers } from "tickloom/components/layers";
import { sortFieldOf } from "../../../../systems/layers/sort-field.ts";
import type { DrawCall, Feature, FeatureContext } from "../../feature.ts";
import type { Feed } from "../../feed/feed.ts";
import type { Batch } from "../../feed/order.ts";
import { NO_KIND } from "./entry.ts";
import { Families } from "./families.ts";
import { SortGroups } from "./sort-groups.ts";
import type { SortRule } from "./sorter.ts";
import { Stack } from "./stack.ts";
import { type Pile, StackPainter } from "./stack-painter.ts";
import { Styles } from "./styles.ts";

/** Decides which draw calls need more than the plain renderer gives, and puts them in stacks. */
export class Compositor implements Feature {
  readonly #world: World;
  readonly #families: Families;
  readonly #styles: Styles;
  readonly #groups = new Map<Component, SortGroups>();
  /** By layer. */
  readonly #rules = new Map<number, SortRule>();
  readonly #painter: StackPainter;
  /** By the batch of its first call. */
  readonly #stacks = new WeakMap<Batch, Stack>();
  /** For a batch, the version of the styles in which none of its members had any. */
  readonly #plainIn = new WeakMap<Batch, number>();
  /** Rises whenever the world changes. */
  #moment = 0;
  #readAt = -1;

  /** `sorted` names rows of `"layers"`. */
  constructor(context: FeatureContext, sorted: readonly string[]) {
    const { world } = context;
    this.#world = world;
    this.#families = new Families(world);
    this.#styles = new Styles(world, this.#families);
    this.#painter = new StackPainter(context, this.#styles);
    const layers = world.table(Layers);
    for (const name of sorted) {
      const field = sortFieldOf(layers.get(name), world.scene.catalogue);
      if (typeof field === "string") throw new Error(field);
      const { component } = field;
      const groups =
        this.#groups.get(component) ?? new SortGroups(world, this.#families, component);
      this.#groups.set(component, groups);
      this.#rules.set(Number(name), { ...field, groups });
    }
  }

  markStale(): void {
    this.#moment++;
  }

  prepare(feed: Feed): void {
    this.#read();
    feed.viewCentreOf ??= (id, view) => this.#styles.viewCentreOf(id, view);
  }

  displaced(): readonly number[] {
    return this.#styles.displaced;
  }

  arrange(calls: readonly DrawCall[]): readonly DrawCall[] {
    this.#read();
    const piles = this.#gather(calls).map(
      (calls): Pile => ({ calls, stack: this.#stackOf(calls) }),
    );
    if (piles.length === 0) return calls;
    const drawn = this.#painter.paint(piles, this.#moment);
    const standIns = new Map<DrawCall, readonly DrawCall[]>();
    for (const [index, { calls }] of piles.entries()) {
      for (const call of calls) standIns.set(call, call === calls[0] ? drawn[index] : []);
    }
    return calls.flatMap((call) => standIns.get(call) ?? call);
  }

  dispose(): void {
    this.#painter.dispose();
  }

  #read(): void {
    if (this.#readAt === this.#moment) return;
    this.#readAt = this.#moment;
    this.#families.update();
    this.#styles.update();
    for (const groups of this.#groups.values()) groups.update();
  }

  /** All the calls of a sorted layer go together. Any other goes alone, if it has a styled member. */
  #gather(calls: readonly DrawCall[]): DrawCall[][] {
    const gathered: DrawCall[][] = [];
    const inWorld = new Map<number, DrawCall[]>();
    const onScreen = new Map<number, DrawCall[]>();
    for (const call of calls) {
      const { layer } = call.batch;
      const open = call.feed.onScreen ? onScreen : inWorld;
      const others = open.get(layer);
      if (others && others.length < NO_KIND) others.push(call);
      else if (this.#rules.has(layer) || this.#hasStyledMember(call)) {
        const together = [call];
        gathered.push(together);
        if (this.#rules.has(layer)) open.set(layer, together);
      }
    }
    return gathered;
  }

  #hasStyledMember({ feed, batch }: DrawCall): boolean {
    const styles = this.#styles;
    if (styles.styled.length === 0 || this.#plainIn.get(batch) === styles.version) return false;
    for (let place = batch.start; place < batch.start + batch.count; place++) {
      if (styles.isStyled(feed.order.idAt(place))) return true;
    }
    this.#plainIn.set(batch, styles.version);
    return false;
  }

  #stackOf(calls: readonly DrawCall[]): Stack {
    const [{ batch }] = calls;
    const known = this.#stacks.get(batch);
    if (known?.isFor(calls)) return known;
    const stack = new Stack(this.#world, this.#styles, calls, this.#rules.get(batch.layer));
    this.#stacks.set(batch, stack);
    return stack;
  }
}
