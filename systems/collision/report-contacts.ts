import { defineCache, type References, type World } from "tickloom";
import { ContactEnded, ContactStarted, Contacts } from "tickloom/components/collision";
import { IdBuffer, withRoom } from "./buffers.ts";
import type { Touches } from "./touches.ts";
import { TickWorkspace } from "./workspace.ts";

/** Serials in one line of the processor's cache. */
const IDS_IN_A_LINE = 16;
/** V8 would drop a read whose value goes nowhere. */
const sink = new Uint32Array(1);

const Changes = defineCache("contact changes", () => ({
  /** The two ids of each old contact, side by side. */
  olds: new IdBuffer(),
  /** The places in `olds` of the contacts that end. */
  ended: new IdBuffer(),
  /** The touches that start a contact. */
  started: new IdBuffer(),
  /** The touches that end one, in ascending order. The rest are the contacts now. */
  parted: new IdBuffer(),
}));

/** Emits the ends in order of ids, then the starts in order of time and ids, and keeps the rest. */
export function reportContacts(world: World): void {
  const { touches } = world.cache(TickWorkspace);
  const { olds, ended, started, parted } = world.cache(Changes);
  const contacts = world.list(Contacts);
  const { a, b } = contacts.columns;
  ended.length = started.length = parted.length = 0;
  touches.sort(world);
  if (contacts.length * IDS_IN_A_LINE > world.idLimit) readThrough(world.serials);
  readIds(a, b, contacts.length, olds);
  compare(olds, touches, ended, started, parted);
  emitEnds(world, olds, ended);
  touches.sortByTime(started);
  emitStarts(world, touches, started);
  contacts.resize(touches.length - parted.length);
  keep(touches, parted, a, b);
}

/** Brings the serials into the processor's cache, far sooner than looks at them out of order do. */
function readThrough(serials: Readonly<Uint32Array>): void {
  for (let id = 0; id < serials.length; id += IDS_IN_A_LINE) sink[0] = serials[id];
}

/** Each id is a look far off in memory. In a loop of their own, the processor has many under way. */
function readIds(a: References, b: References, count: number, into: IdBuffer): void {
  into.length = 2 * count;
  into.ids = withRoom(into.ids, into.length);
  const { ids } = into;
  for (let index = 0; index < count; index++) {
    ids[2 * index] = a.get(index);
    ids[2 * index + 1] = b.get(index);
  }
}

/** Walks the old contacts and the touches side by side. It emits nothing, so that V8 can inline all that it calls. */
function compare(
  olds: IdBuffer,
  touches: Touches,
  ended: IdBuffer,
  started: IdBuffer,
  parted: IdBuffer,
): void {
  const { ids, length } = olds;
  const count = touches.length;
  let old = 0;
  for (let index = 0; index < count; index++) {
    const a = touches.a(index);
    const b = touches.b(index);
    let lead = 1;
    for (; old < length; old += 2) {
      const oldA = ids[old];
      const oldB = ids[old + 1];
      lead = oldA === 0 || oldB === 0 ? -1 : oldA - a || oldB - b;
      if (lead >= 0) break;
      ended.push(old);
    }
    if (lead !== 0) {
      started.push(index);
      continue;
    }
    if (touches.hasParted(index)) {
      ended.push(old);
      parted.push(index);
    }
    old += 2;
  }
  for (; old < length; old += 2) ended.push(old);
}

function emitEnds(world: World, olds: IdBuffer, { ids, length }: IdBuffer): void {
  for (let index = 0; index < length; index++) {
    const contact = world.emitBorrowed(ContactEnded);
    contact.a = olds.ids[ids[index]];
    contact.b = olds.ids[ids[index] + 1];
  }
}

function emitStarts(world: World, touches: Touches, { ids, length }: IdBuffer): void {
  const { normalX, normalY } = touches;
  for (let index = 0; index < length; index++) {
    const touch = ids[index];
    const contact = world.emitBorrowed(ContactStarted);
    contact.a = touches.a(touch);
    contact.b = touches.b(touch);
    contact.normalX = normalX[touches.details(touch)];
    contact.normalY = normalY[touches.details(touch)];
  }
}

/** Writes the touches as the contacts, less those that have `parted`. */
function keep(touches: Touches, parted: IdBuffer, a: References, b: References): void {
  let index = 0;
  for (let skipped = 0; skipped <= parted.length; skipped++, index++) {
    const end = skipped < parted.length ? parted.ids[skipped] : touches.length;
    for (; index < end; index++) {
      a.set(index - skipped, touches.a(index));
      b.set(index - skipped, touches.b(index));
    }
  }
}
