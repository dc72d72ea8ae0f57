import { defineCache, type World } from "tickloom";
import { ContactEnded, ContactStarted, Contacts } from "tickloom/components/collision";
import { IdBuffer } from "./buffers.ts";
import type { Touches } from "./touches.ts";
import { TickWorkspace } from "./workspace.ts";

const Started = defineCache("started contacts", () => new IdBuffer());

/** Emits the ends in order of ids, then the starts in order of time and ids, and keeps the rest. */
export function reportContacts(world: World): void {
  const { touches } = world.cache(TickWorkspace);
  const started = world.cache(Started);
  const count = endOldContacts(world, touches, started);

  const { normalX, normalY } = touches;
  if (started.length > 1) sortByTime(started, touches);
  for (let index = 0; index < started.length; index++) {
    const touch = started.ids[index];
    const contact = world.emitBorrowed(ContactStarted);
    contact.a = touches.a(touch);
    contact.b = touches.b(touch);
    contact.normalX = normalX[touches.details(touch)];
    contact.normalY = normalY[touches.details(touch)];
  }

  const contacts = world.list(Contacts);
  contacts.resize(count);
  const { a, b } = contacts.columns;
  for (let index = 0; index < count; index++) {
    a.set(index, touches.a(index));
    b.set(index, touches.b(index));
  }
}

/**
 * Walks the old contacts and the touches side by side. It leaves the present contacts at the
 * front of `touches`, and gives their number.
 */
function endOldContacts(world: World, touches: Touches, started: IdBuffer): number {
  const count = touches.sort();
  const { length, columns } = world.list(Contacts);
  const { a: oldAs, b: oldBs } = columns;
  started.length = 0;
  let kept = 0;
  let old = 0;
  for (let index = 0; index < count; index++) {
    const a = touches.a(index);
    const b = touches.b(index);
    const hasParted = touches.hasParted(index);
    let wasTouching = false;
    for (; old < length && !wasTouching; old++) {
      const oldA = oldAs.get(old);
      const oldB = oldBs.get(old);
      const lead = oldA === 0 || oldB === 0 ? -1 : oldA - a || oldB - b;
      if (lead > 0) break;
      wasTouching = lead === 0;
      if (!wasTouching || hasParted) emitEnd(world, oldA, oldB);
    }
    if (!wasTouching) started.push(kept);
    if (!wasTouching || !hasParted) touches.move(index, kept++);
  }
  for (; old < length; old++) emitEnd(world, oldAs.get(old), oldBs.get(old));
  return kept;
}

function sortByTime({ ids, length }: IdBuffer, touches: Touches): void {
  const { time } = touches;
  ids.subarray(0, length).sort((a, b) => time[touches.details(a)] - time[touches.details(b)]);
}

function emitEnd(world: World, a: number, b: number): void {
  const contact = world.emitBorrowed(ContactEnded);
  contact.a = a;
  contact.b = b;
}
