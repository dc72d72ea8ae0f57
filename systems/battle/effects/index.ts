import { chance, condition, multiHit, sequence, target } from "./combine.ts";
import { cure, inflict, protect, stat } from "./creature.ts";
import { clearHazards, hazard, room, terrain, weather } from "./field.ts";
import { damage, drain, fixedDamage, heal, recoil } from "./hp.ts";

export const standardEffects = [
  ...[sequence, chance, condition, target, multiHit],
  ...[damage, fixedDamage, drain, recoil, heal],
  ...[stat, inflict, cure, protect],
  ...[weather, terrain, room, hazard, clearHazards],
];
