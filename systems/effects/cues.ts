import { defineCheck, type RowOf, unknownName, type Watcher, type World } from "tickloom";
import { Effects } from "tickloom/components/effects";
import { checkCues, type Need, watchCues } from "../cues/cues.ts";
import { showEffect } from "./calls.ts";

const PLACEHOLDER = /\{(\w+)\}/g;

export function watchEffectCues(world: World): Watcher[] {
  return watchCues(world, world.table(Effects), (world, name, spot, said) => {
    const effect = world.table(Effects).get(name);
    const text = effect.text?.replace(PLACEHOLDER, (_, key) => String(said[key]));
    showEffect(world, effect, spot.subject, spot, text);
  });
}

export const effectsCanBeCued = defineCheck(Effects, (world, places) => {
  const effects = world.table(Effects);
  for (const name of effects.names) {
    const effect = effects.get(name);
    if (effect.on === undefined) continue;
    const place = places.row(Effects, name);
    for (const { fields } of checkCues(world, effect.on, place, needOf(effect))) {
      for (const [, key] of (effect.text ?? "").matchAll(PLACEHOLDER)) {
        if (Object.hasOwn(fields, key)) continue;
        place.at("text").report(unknownName("field", key, Object.keys(fields)));
      }
    }
    if (effect.floatText && effect.text === undefined) {
      place
        .at("floatText")
        .report('an event gives it nothing to show. Add a "text" beside it, such as "+{points}".');
    }
  }
});

function needOf({ flash, pop, fadeIn, fadeOut, floatText }: RowOf<typeof Effects>): Need {
  if (flash ?? pop ?? fadeIn ?? fadeOut) return "entity";
  return floatText ? "place" : "nothing";
}
