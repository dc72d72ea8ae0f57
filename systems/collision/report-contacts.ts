import { defineCache, type References, type World } from "tickloom";
import { ContactEnded, ContactStarted, Contacts } from "tickloom/components/collision";
import { IdBuffer, withRoom } from "./buffers.ts";
import type { Touches } from "./touches.ts";
import { TickWorkspace } from "./workspace.ts";

const Changes = defineCache("contact changes", () => ({
  /** The two ids of each old contact, side by side. */
  olds: new IdBuffer(),
  /** The places in `olds` of the contacts that end. */
  ended: new IdBuffer(),
  /** The touches that start a contact. */
  started: new IdBuffer(),
}));

/** Emits the ends in order of ids, then the starts in order of time and ids, and keeps the rest. */
export function reportContacts(world: World): void {
  const { touches } = world.cache(TickWorkspace);
  const { olds, ended, started } = world.cache(Changes);
  const contacts = world.list(Contacts);
  const { a, b } = contacts.columns;
  ended.length = started.length = 0;
  touches.sort(world);
  readIds(a, b, contacts.length, olds);
  compare(olds, touches, ended, started);
  emitEnds(world, olds, ended);
  touches.sortByTime(started);
  emitStarts(world, touches, started);
  contacts.resize(touches.length);
  keep(touches, a, b);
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

/**
 * Walks the old contacts and the touches side by side, and leaves in `touches` those that are
 * contacts now. It emits nothing, so that V8 can inline all that it calls.
 */
function compare(olds: IdBuffer, touches: Touches, ended: IdBuffer, started: IdBuffer): void {
  const { ids, length } = olds;
  const count = touches.length;
  let kept = 0;
  let old = 0;
  for (let index = 0; index < count; index++) {
    const a = touches.a(index);
    const b = touches.b(index);
    const hasParted = touches.hasParted(index);
    let wasTouching = false;
    for (; old < length && !wasTouching; old += 2) {
      const oldA = ids[old];
      const oldB = ids[old + 1];
      const lead = oldA === 0 || oldB === 0 ? -1 : oldA - a || oldB - b;
      if (lead > 0) break;
      wasTouching = lead === 0;
      if (!wasTouching || hasParted) ended.push(old);
    }
    if (!wasTouching) started.push(kept);
    if (!wasTouching || !hasParted) touches.move(index, kept++);
  }
  for (; old < length; old += 2) ended.push(old);
  touches.length = kept;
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

function keep(touches: Touches, a: References, b: References): void {
  for (let index = 0; index < touches.length; index++) {
    a.set(index, touches.a(index));
    b.set(index, touches.b(index));
  }
}
