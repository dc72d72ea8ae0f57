import {
  Edit,
  type Engine,
  elementOf,
  type JsonObject,
  type Timeline,
  type Values,
  type World,
} from "tickloom";
import { Identity } from "../identity/identity.ts";

type Sent = { readonly name: string; readonly values: JsonObject };

/**
 * The inspector's edits name entities by id, and a changed scene hands out other ids. This plays
 * `next`, a `rerun` of `earlier`, up to its last edit, and points each at the entity that it was
 * meant for. An edit whose entity is gone is dropped.
 */
export async function retargetEdits(
  earlier: Timeline,
  next: Timeline,
  playTo: (tick: number) => Promise<void>,
): Promise<void> {
  const inputs = next.inputs.entries();
  const first = inputs.findIndex(([, { commands }]) => commands?.some(isEdit));
  if (first < 0) return;
  const worldAt = walker(earlier);
  const hasSameIds = entitiesOf(earlier.engine) === entitiesOf(next.engine);

  async function retarget(commands: readonly Sent[], tick: number): Promise<readonly Sent[]> {
    await playTo(tick - 1);
    const from = worldAt(tick - 1);
    const to = next.engine.world;
    if (from && to.tick === tick - 1) {
      return commands.flatMap((sent) => (isEdit(sent) ? (translate(sent, from, to) ?? []) : sent));
    }
    // One of the runs has ended before this tick, which a later reload may reach again.
    return hasSameIds ? commands : commands.filter((sent) => !isEdit(sent));
  }

  next.inputs.dropAfter(inputs[first][0] - 1);
  for (const [tick, input] of inputs.slice(first)) {
    const { commands } = input;
    const isPlain = !commands?.some(isEdit);
    next.inputs.append(
      tick,
      isPlain || !commands ? input : { ...input, commands: await retarget(commands, tick) },
    );
  }
}

function isEdit({ name }: Sent): boolean {
  return name === Edit.name;
}

function entitiesOf({ origin }: Engine): string {
  return JSON.stringify(origin?.data.entities);
}

/** Gives the world at each tick that is asked for, in rising order, if history reaches it. */
function walker(timeline: Timeline): (tick: number) => World | undefined {
  let fork: Engine | undefined;
  return (tick) => {
    if (tick > timeline.end) return undefined;
    // Going on is quicker than a new fork, unless a keyframe lies between.
    if (!fork || timeline.keyframes.latestAtOrBefore(tick).tick > fork.tick) {
      fork?.world.dispose();
      fork = timeline.fork(tick);
    }
    try {
      fork.step(tick - fork.tick);
    } catch {
      // The old code fails on the way, which may be what the reload is to mend.
    }
    return fork.tick === tick && fork.status !== "failed" ? fork.world : undefined;
  };
}

function translate({ name, values: edit }: Sent, from: World, to: World): Sent | undefined {
  let isLost = false;
  function idOf(old: number): number {
    const id = old !== 0 && from.alive(old) ? new Identity(from, old).idIn(to) : 0;
    isLost ||= old !== 0 && id === 0;
    return id;
  }
  const {
    entity = 0,
    definition = "",
    values = "{}",
  } = edit as Partial<Values<typeof Edit.fields>>;
  const { components, resources } = from.scene.catalogue;
  const { fields = {} } = components.get(definition) ?? resources.get(definition) ?? {};
  const written = Object.entries<number | number[]>(JSON.parse(values)).map(([key, value]) => {
    if (!fields[key] || elementOf(fields[key]).shape.kind !== "entity") return [key, value];
    return [key, Array.isArray(value) ? value.map(idOf) : idOf(value)];
  });
  const moved = {
    ...edit,
    entity: idOf(entity),
    values: JSON.stringify(Object.fromEntries(written)),
  };
  return isLost ? undefined : { name, values: moved };
}
