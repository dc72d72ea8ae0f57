import type { World } from "tickloom";
import { PhysicsContactEnded, PhysicsContactStarted, RigidBody } from "tickloom/components/physics";
import { scaleOf } from "./geometry.ts";
import type { ShapeLink, Space } from "./space.ts";
import { type Touch, touchBetween } from "./touch.ts";

/** Two entities that touch, the lower id first. */
interface Pair {
  readonly a: number;
  readonly b: number;
  readonly serialA: number;
  readonly serialB: number;
  /** How many pairs of their shapes touch. */
  count: number;
  /** Until the start has been reported: the shapes that met in this tick, and the hardest touch. */
  news: { shapes: [ShapeLink, ShapeLink][]; hardest?: Touch } | undefined;
}

const SAVED_KEYS = ["a", "b", "serialA", "serialB", "count"] as const;
/** Above every id. */
const ID_LIMIT = 0x100_0000;

const keyOf = ({ a, b }: Pick<Pair, "a" | "b">) => a * ID_LIMIT + b;
const inOrder = (pairs: Iterable<Pair>) => [...pairs].sort((p, q) => keyOf(p) - keyOf(q));

/** Who touches whom. It turns Rapier's news of shapes into events about bodies. */
export class ContactBook {
  readonly #pairs = new Map<number, Pair>();
  /** The pairs that may have begun or ended in this tick. */
  readonly #changed = new Set<Pair>();
  /** The pairs of which a side has been despawned in this tick. */
  readonly #orphaned: Pair[] = [];

  /** The living entities that touch this one, by id. */
  othersOf({ serials }: World, id: number): number[] {
    const others: number[] = [];
    for (const pair of this.#pairs.values()) {
      if (pair.a !== id && pair.b !== id) continue;
      if (isCurrent(pair, serials)) others.push(pair.a === id ? pair.b : pair.a);
    }
    return others.sort((a, b) => a - b);
  }

  /** For a new Rapier world. A contact that its first step finds again is not reported again. */
  recount(): void {
    for (const pair of this.#pairs.values()) {
      pair.count = 0;
      this.#changed.add(pair);
    }
  }

  /** Call it before the step, so that an id's new owner does not inherit the old one's contacts. */
  dropDespawned({ serials }: World, space: Space): void {
    if (space.retired.size === 0 && this.#changed.size === 0) return;
    for (const pair of this.#pairs.values()) {
      if (isCurrent(pair, serials)) continue;
      this.#pairs.delete(keyOf(pair));
      this.#changed.delete(pair);
      this.#orphaned.push(pair);
    }
  }

  /** Call it after each step. */
  note(world: World, space: Space): void {
    const { serials } = world;
    const { asleep } = world.columns(RigidBody);
    const sleepers = new Set<number>();
    const linkOf = (handle: number) => {
      const link = space.shapes.byHandle.get(handle) ?? space.retired.get(handle);
      return link && serials[link.party] === link.partySerial ? link : undefined;
    };
    space.events.drainCollisionEvents((first, second, hasStarted) => {
      const [one, other] = [linkOf(first), linkOf(second)];
      if (!one || !other || one.party === other.party) return;
      if (hasStarted && asleep[one.body] === 1) sleepers.add(one.body);
      if (hasStarted && asleep[other.body] === 1) sleepers.add(other.body);
      if (one.party < other.party) this.#count(one, other, hasStarted);
      else this.#count(other, one, hasStarted);
    });
    // Rapier does not solve the contact that wakes a body until the pair has moved.
    for (const id of sleepers) if (id !== 0 && !space.bodyOf(id).isSleeping()) space.retest(id);
    for (const { news } of this.#changed) {
      if (!news) continue;
      for (const [a, b] of news.shapes) {
        const touch = touchBetween(space.solver, a, b);
        if (!news.hardest || touch.impulse > news.hardest.impulse) news.hardest = touch;
      }
    }
  }

  /** The ends come first, and then the starts, each in order of ids. */
  report(world: World): void {
    const { serials } = world;
    const changed = inOrder(this.#changed);
    const parted = changed.filter(({ count }) => count <= 0);
    const end = ({ a, b, serialA, serialB }: Pair) =>
      world.emit(PhysicsContactEnded, {
        a: serials[a] === serialA ? a : 0,
        b: serials[b] === serialB ? b : 0,
      });
    const brief = parted.filter(({ news }) => news);
    inOrder([...this.#orphaned, ...parted.filter(({ news }) => !news)]).forEach(end);
    const scale = scaleOf(world);
    for (const pair of changed) {
      const touch = pair.news?.hardest;
      pair.news = undefined;
      if (!touch) continue;
      const [x, y, impulse] = [touch.x * scale, touch.y * scale, touch.impulse * scale];
      world.emit(PhysicsContactStarted, { a: pair.a, b: pair.b, ...touch, x, y, impulse });
    }
    // These both began and ended in this tick.
    brief.forEach(end);
    for (const pair of parted) this.#pairs.delete(keyOf(pair));
    this.#changed.clear();
    this.#orphaned.length = 0;
  }

  /** The ids of each pair, in order. */
  ids(): Uint32Array {
    return Uint32Array.from(inOrder(this.#pairs.values()).flatMap(({ a, b }) => [a, b]));
  }

  save(): Uint32Array {
    const pairs = inOrder(this.#pairs.values());
    const saved = new Uint32Array(pairs.length * SAVED_KEYS.length);
    let at = 0;
    for (const pair of pairs) for (const key of SAVED_KEYS) saved[at++] = pair[key];
    return saved;
  }

  restore(saved: Uint32Array): void {
    for (let at = 0; at + SAVED_KEYS.length <= saved.length; at += SAVED_KEYS.length) {
      const [a, b, serialA, serialB, count] = saved.subarray(at, at + SAVED_KEYS.length);
      this.#pairs.set(keyOf({ a, b }), { a, b, serialA, serialB, count, news: undefined });
    }
  }

  #count(one: ShapeLink, other: ShapeLink, hasStarted: boolean): void {
    const [a, b] = [one.party, other.party];
    let pair = this.#pairs.get(keyOf({ a, b }));
    if (!pair) {
      if (!hasStarted) return;
      const [serialA, serialB] = [one.partySerial, other.partySerial];
      pair = { a, b, serialA, serialB, count: 0, news: { shapes: [] } };
      this.#pairs.set(keyOf(pair), pair);
    }
    pair.count += hasStarted ? 1 : -1;
    if (hasStarted) pair.news?.shapes.push([one, other]);
    this.#changed.add(pair);
  }
}

function isCurrent({ a, b, serialA, serialB }: Pair, serials: World["serials"]): boolean {
  return serials[a] === serialA && serials[b] === serialB;
}
