import {
  defineCheck,
  type EventType,
  type RowOf,
  unknownName,
  type Watcher,
  type World,
  watch,
} from "tickloom";
import { Effects } from "tickloom/components/effects";
import { playEffect } from "./calls.ts";
import type { Point } from "./logs.ts";

type Effect = RowOf<typeof Effects>;
type Said = Readonly<Record<string, unknown>>;

const PLACEHOLDER = /\{(\w+)\}/g;

/** A watcher for each of the scene's effects that has an `"on"`. */
export function watchCues(world: World): Watcher[] {
  const effects = world.table(Effects);
  return effects.names.flatMap((name) => {
    const effect = effects.get(name);
    const event = world.scene.catalogue.events.get(effect.on ?? "");
    return event ? [watchCue(name, effect, event)] : [];
  });
}

export const effectsCanBeCued = defineCheck(Effects, (world, places) => {
  const { events } = world.scene.catalogue;
  const effects = world.table(Effects);
  for (const name of effects.names) {
    const effect = effects.get(name);
    if (effect.on === undefined) continue;
    const event = events.get(effect.on);
    const problem = event
      ? problemOf(effect, event)
      : ["on", unknownName("event", effect.on, events.keys())];
    if (problem) places.row(Effects, name).at(problem[0]).report(problem[1]);
  }
});

function watchCue(name: string, effect: Effect, event: EventType): Watcher {
  const field = effect.at ?? entityFieldsOf(event).at(0);
  const subjectOf = (world: World, said: Said): number | Point => {
    if (effect.entity !== undefined) return world.named(effect.entity);
    if (field !== undefined) return said[field] as number;
    return hasPoint(event) ? { x: Number(said.x), y: Number(said.y) } : 0;
  };
  function setOffEffect(world: World, said: Said): void {
    const text = effect.text?.replace(PLACEHOLDER, (_, key) => String(said[key]));
    playEffect(world, name, subjectOf(world, said), text);
  }
  return watch(event, setOffEffect, { presentation: true });
}

function problemOf(effect: Effect, event: EventType): [key: string, message: string] | undefined {
  const { fields, name } = event;
  const entities = entityFieldsOf(event);
  if (effect.at !== undefined && !entities.includes(effect.at)) {
    return ["at", unknownName("entity field", effect.at, entities)];
  }
  for (const [, key] of (effect.text ?? "").matchAll(PLACEHOLDER)) {
    if (!Object.hasOwn(fields, key))
      return ["text", unknownName("field", key, Object.keys(fields))];
  }
  if (effect.floatText && effect.text === undefined) {
    return [
      "floatText",
      'an event gives it nothing to show. Add a "text" beside it, such as "+{points}".',
    ];
  }
  const { flash, pop, fadeIn, fadeOut, floatText } = effect;
  const needsEntity = flash ?? pop ?? fadeIn ?? fadeOut ?? (floatText && !hasPoint(event));
  if (!needsEntity || entities.length > 0 || effect.entity !== undefined) return undefined;
  return [
    "on",
    `${name} holds no entity to show this on. Give it an entity field, or name one here with "entity".`,
  ];
}

function entityFieldsOf({ fields }: EventType): string[] {
  return Object.keys(fields).filter(
    (key) => fields[key].shape.kind === "entity" && !fields[key].length,
  );
}

function hasPoint({ fields }: EventType): boolean {
  return fields.x?.shape.kind === "number" && fields.y?.shape.kind === "number";
}
