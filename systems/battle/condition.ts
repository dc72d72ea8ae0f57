import { STATUSES, Status, TERRAINS, Terrain, WEATHERS, Weather } from "tickloom/components/battle";
import * as z from "zod/mini";
import type { Condition } from "./fight.ts";
import { hasStatus } from "./statuses.ts";

/** `[1, 8]` is an eighth. Whole numbers keep the rounding exact. */
export const share = z.tuple([z.int().check(z.minimum(1)), z.int().check(z.minimum(1))]);

/** Every key that is written must hold. All but `userType` and the field's are about the target. */
export function conditionSchema(type: z.ZodMiniType<number>): z.ZodMiniType<Condition> {
  const written = z.partial(
    z.strictObject({
      weather: z.enum(WEATHERS),
      terrain: z.enum(TERRAINS),
      status: z.array(z.enum(STATUSES)),
      type,
      userType: type,
      hpBelow: share,
      justArrived: z.boolean(),
      immune: z.boolean(),
    }),
  );
  const compile = (wanted: z.output<typeof written>): Condition => {
    const { weather, terrain, status, type, userType, hpBelow, justArrived, immune } = wanted;
    return ({ fight, user, target, move }) => {
      const { id, battle, creatures } = fight;
      const { hp, maxHp, arrivedOn } = creatures;
      const species = fight.speciesOf(target);
      return (
        (weather === undefined || battle.weather[id] === Weather[weather]) &&
        (terrain === undefined || battle.terrain[id] === Terrain[terrain]) &&
        (status === undefined || status.some((name) => hasStatus(fight, target, Status[name]))) &&
        (type === undefined || species.types.includes(type)) &&
        (userType === undefined || fight.speciesOf(user).types.includes(userType)) &&
        (hpBelow === undefined || hp[target] * hpBelow[1] < maxHp[target] * hpBelow[0]) &&
        (justArrived === undefined || justArrived === (arrivedOn[target] === battle.turn[id])) &&
        (immune === undefined || immune === (species.effectiveness[move.type.code] === 0))
      );
    };
  };
  return z.pipe(written, z.transform(compile));
}
