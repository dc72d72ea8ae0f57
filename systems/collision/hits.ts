/** One body meeting one solid, with what it takes to undo that. */
export class Hit {
  body = 0;
  solid = 0;
  /** From 0 to 1 through the tick. */
  time = 0;
  /** From the solid towards the body. */
  normalX = 0;
  normalY = 0;
  /** The body's velocity before. */
  speedX = 0;
  speedY = 0;
  /** How far the body is being pushed from here on, in units a tick. */
  pushX = 0;
  pushY = 0;
  /** False if it only changed the body's velocity, and is not to be reported. */
  isContact = false;
  /** The body was to be shoved out of the solid, but another body was in the way. */
  isJammed = false;
  isUndone = false;
  /** The same hit as the solid took it, if that is a body too. Neither is undone without the other. */
  twin: Hit | undefined;
  /** The body's hit before this one. */
  previous: Hit | undefined;

  /** Its place among all hits, counted from 1. */
  constructor(readonly number: number) {}
}

/** Each body's hits in this tick. They are kept for reuse. */
export class Hits {
  readonly all: Hit[] = [];
  length = 0;
  /** By id: the number of a hit, or 0. */
  readonly #latest: Int32Array;

  constructor(idLimit: number) {
    this.#latest = new Int32Array(idLimit);
  }

  clear(): void {
    for (let index = 0; index < this.length; index++) this.#latest[this.all[index].body] = 0;
    this.length = 0;
  }

  latest(body: number): Hit | undefined {
    const number = this.#latest[body];
    return number === 0 ? undefined : this.all[number - 1];
  }

  /** The caller fills in the normal and the velocity. */
  add(body: number, solid: number, time: number): Hit {
    if (this.length === this.all.length) this.all.push(new Hit(this.length + 1));
    const hit = this.all[this.length++];
    const previous = this.latest(body);
    hit.body = body;
    hit.solid = solid;
    hit.time = time;
    hit.pushX = previous?.pushX ?? 0;
    hit.pushY = previous?.pushY ?? 0;
    hit.isContact = hit.isJammed = hit.isUndone = false;
    hit.twin = undefined;
    hit.previous = previous;
    this.#latest[body] = hit.number;
    return hit;
  }

  /** Takes back a body's latest hit. */
  remove(hit: Hit): void {
    this.#latest[hit.body] = hit.previous?.number ?? 0;
    hit.isUndone = true;
  }

  /** The body's first hit on a solid. */
  between(body: number, solid: number): Hit | undefined {
    let first: Hit | undefined;
    for (let hit = this.latest(body); hit; hit = hit.previous) if (hit.solid === solid) first = hit;
    return first;
  }
}
