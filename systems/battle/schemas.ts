import type { World } from "tickloom";
import { Types } from "tickloom/components/battle";
import * as z from "zod/mini";
import { conditionSchema } from "./condition.ts";
import { type EffectKind, EffectNode, type EffectParts, effectKindsOf } from "./effect.ts";
import type { Effect } from "./fight.ts";

/** Keeps a tree of repeats within repeats from taking for ever. */
const MOST_STEPS = 100;

/** Schemas that check a scene's effects and conditions, and give them back ready to run. */
export function schemasOf(world: World): EffectParts {
  const types = world.table(Types);
  const type = z.pipe(
    z.enum(types.names),
    z.transform((name) => types.codeOf(name)),
  );
  const inner = { effect: z.lazy(() => node), condition: conditionSchema(type) };
  const kinds = new Map(effectKindsOf(world.scene.catalogue.plugins).map((it) => [it.name, it]));
  const [first, ...others] = [...kinds.values()].map((kind) =>
    z.strictObject({ ...kind.fields?.(inner), kind: z.literal(kind.name) }),
  );
  const node: z.ZodMiniType<Effect> = z.pipe(
    z.discriminatedUnion("kind", [first, ...others]),
    z.transform((fields) => new EffectNode(kinds.get(fields.kind) as EffectKind, fields)),
  );
  const isShort = z.refine<Effect>(
    ({ steps }) => steps <= MOST_STEPS,
    `with its repeats, this effect takes more than the limit of ${MOST_STEPS} steps.`,
  );
  return { ...inner, effect: node.check(isShort) };
}
