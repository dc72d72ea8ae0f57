import type { EventType, RowOf, Rows, Table, World } from "tickloom";
import {
  Abilities,
  Moves,
  Species,
  STATUSES,
  TERRAINS,
  Types,
  WEATHERS,
} from "tickloom/components/battle";
import type { AbilityRule, MoveRule, Rules, SpeciesRule, TypeRule } from "./fight.ts";
import { schemasOf } from "./schemas.ts";

const TYPELESS: TypeRule = {
  code: 0,
  inWeather: WEATHERS.map(() => 0),
  onTerrain: TERRAINS.map(() => 0),
  thaws: false,
};

/** What an ability casts, and what a confused creature hits itself with. */
export const NO_MOVE: MoveRule = {
  name: null,
  type: TYPELESS,
  category: "physical",
  power: 40,
  accuracy: null,
  priority: 0,
  atFoe: false,
  contact: false,
  sureIf: undefined,
  effect: undefined,
};

/** Tables never change, so a scene's worlds share one copy, which also outlasts rewinds. */
const compiled = new WeakMap<object, Rules>();

export function rulesOf(world: World): Rules {
  const rules = compiled.get(world.scene) ?? compile(world);
  compiled.set(world.scene, rules);
  return rules;
}

function compile(world: World): Rules {
  const parts = schemasOf(world);
  const typeRows = world.table(Types);
  const types = byCode(typeRows, typeRule, TYPELESS);
  const moveRule = (row: RowOf<typeof Moves>, code: number): MoveRule => ({
    name: world.table(Moves).nameOf(code),
    type: row.type === null ? TYPELESS : types[typeRows.codeOf(row.type)],
    category: row.category,
    power: row.power,
    accuracy: row.accuracy,
    priority: row.priority,
    atFoe: row.target === "foe",
    contact: row.contact,
    sureIf: row.sureIf && parts.condition.parse(row.sureIf),
    effect: parts.effect.parse(row.effect),
  });
  const abilityRule = (name: string): AbilityRule => {
    const row = world.table(Abilities).get(name);
    const event = world.scene.catalogue.events.get(row.on) as EventType;
    return {
      name,
      event,
      whose: "creature" in event.fields ? row.whose : "any",
      where: Object.entries(row.where),
      condition: row.if && parts.condition.parse(row.if),
      chance: row.chance / 100,
      effect: parts.effect.parse(row.effect),
    };
  };
  const abilities = new Map(world.table(Abilities).names.map((name) => [name, abilityRule(name)]));
  const [shardType] = namesWhere(world, Types, ({ traits }) => traits.includes("formsShards"));
  const [lastResort] = namesWhere(world, Moves, (row) => row.lastResort);
  return {
    species: byCode(world.table(Species), (row) =>
      speciesRule(typeRows, row, abilities.get(row.ability ?? ""), shardType),
    ),
    moves: byCode(world.table(Moves), moveRule, NO_MOVE),
    lastResort: world.table(Moves).codeOf(lastResort),
  };
}

function typeRule(row: RowOf<typeof Types>, code: number): TypeRule {
  const sway = (field: string) =>
    Number(row.boostedBy.some((it) => it === field)) -
    Number(row.weakenedBy.some((it) => it === field));
  return {
    code,
    inWeather: WEATHERS.map(sway),
    onTerrain: TERRAINS.map(sway),
    thaws: row.traits.includes("thaws"),
  };
}

function speciesRule(
  types: Rows<RowOf<typeof Types>>,
  row: RowOf<typeof Species>,
  ability: AbilityRule | undefined,
  shardType: string | undefined,
): SpeciesRule {
  const has = (list: "immuneTo" | "shelteredBy" | "traits", item: string) =>
    row.types.some((type) => types.get(type)[list].some((it) => it === item));
  const effectiveness = byCode(types, (attacking) => multiplierOf(attacking, row.types), 1);
  return {
    types: row.types.map((type) => types.codeOf(type)),
    weight: Math.round(row.weight * 10),
    ability,
    effectiveness,
    immuneTo: STATUSES.map((status) => has("immuneTo", status === "badPoison" ? "poison" : status)),
    shelteredBy: WEATHERS.map((weather) => has("shelteredBy", weather)),
    ignoresSand: has("immuneTo", "sand"),
    grounded: !has("traits", "airborne"),
    clearsBarbs: has("traits", "clearsBarbs"),
    shardEffectiveness: shardType === undefined ? 1 : effectiveness[types.codeOf(shardType)],
  };
}

export function multiplierOf({ against }: RowOf<typeof Types>, types: readonly string[]): number {
  return types.reduce((all, type) => all * (Object.hasOwn(against, type) ? against[type] : 1), 1);
}

export function namesWhere<T extends Table>(
  world: World,
  table: T,
  wanted: (row: RowOf<T>) => boolean,
): string[] {
  const rows = world.table(table);
  return rows.names.filter((name) => wanted(rows.get(name)));
}

/** Codes count from 1; `none` is what 0 stands for. */
function byCode<Row, Rule>(
  rows: Rows<Row>,
  rule: (row: Row, code: number) => Rule,
  none?: Rule,
): Rule[] {
  return [none as Rule, ...rows.names.map((name, index) => rule(rows.get(name), index + 1))];
}
