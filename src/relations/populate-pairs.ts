import type { Random } from "../math/random.ts";
import type { World } from "../runtime/world.ts";
import type { Relation } from "./relation.ts";

/**
 * Adds what a scene writes for one relation. A load numbers its entities from 1 in their serials:
 * first those of every entry, then each entry's descendants, member by member.
 */
export function populatePairs(relation: Relation, world: World, random: Random): void {
  const { entities } = world.scene.population;
  let bySerial: Uint32Array | undefined;
  let nextRoot = 1;
  let nextDescendant = entities.reduce((sum, { count }) => sum + count, 1);
  for (const { count, family, pairs } of entities) {
    const members = [{ pairs, relatives: family?.relatives }, ...(family?.descendants ?? [])];
    const firstSerials = members.map((_, member) =>
      member === 0 ? nextRoot : nextDescendant + (member - 1) * count,
    );
    nextRoot += count;
    nextDescendant += (members.length - 1) * count;
    if (!members.some(({ pairs }) => pairs?.has(relation))) continue;

    bySerial ??= idsBySerial(world);
    for (let nth = 0; nth < count; nth++) {
      const ids = firstSerials.map((first) => (bySerial as Uint32Array)[first + nth]);
      members.forEach(({ pairs, relatives }, member) => {
        pairs?.get(relation)?.addTo(world, random, { ids, member, relatives, nth });
      });
    }
  }
}

function idsBySerial({ state }: World): Uint32Array {
  const ids = new Uint32Array(state.lastSerial + 1);
  state.alive.forEachId((id) => {
    ids[state.serials[id]] = id;
  });
  return ids;
}
