import {
  defineCheck,
  type EventType,
  type Place,
  type RowOf,
  type Table,
  unknownName,
  valueProblem,
  type World,
} from "tickloom";
import {
  Abilities,
  Battle,
  Duel,
  Moves,
  Species,
  Trainers,
  Types,
} from "tickloom/components/battle";
import { effectKindsOf } from "./effect.ts";
import { namesWhere } from "./rules.ts";
import { schemasOf } from "./schemas.ts";
import { teamProblems } from "./team.ts";

/** Two sides and twelve creatures. */
const ENTITIES_BESIDE_DUEL = 14;

type RowCheck<T extends Table> = (row: RowOf<T>, place: Place) => void;

function checkRows<T extends Table>(table: T, checker: (world: World) => RowCheck<T>) {
  return defineCheck(table, (world, places) => {
    const check = checker(world);
    const rows = world.table(table);
    for (const name of rows.names) check(rows.get(name), places.row(table, name));
  });
}

function unknownRow(world: World, table: Table, what: string, name: string): string | undefined {
  const rows = world.table(table);
  return rows.has(name) ? undefined : unknownName(what, name, rows.names);
}

function report(place: Place, problem: string | undefined): void {
  if (problem) place.report(problem);
}

const types = checkRows(Types, (world) => ({ against }, place) => {
  for (const type of Object.keys(against)) {
    const problem = unknownRow(world, Types, "type", type);
    if (problem) place.at("against", type).reportKey(problem);
  }
});

const species = checkRows(Species, (world) => (row, place) => {
  const checkList = (key: "types" | "moves", table: Table, what: string) => {
    const seen = new Set<string>();
    for (const [index, name] of row[key].entries()) {
      const twice = seen.has(name) ? `${name} is listed twice.` : undefined;
      report(place.at(key, index), unknownRow(world, table, what, name) ?? twice);
      seen.add(name);
    }
  };
  checkList("types", Types, "type");
  checkList("moves", Moves, "move");
  if (row.ability === null) return;
  report(place.at("ability"), unknownRow(world, Abilities, "ability", row.ability));
});

const moves = checkRows(Moves, (world) => {
  const { effect, condition } = schemasOf(world);
  return (row, place) => {
    if (row.type !== null) report(place.at("type"), unknownRow(world, Types, "type", row.type));
    if (row.sureIf) place.at("sureIf").parse(condition, row.sureIf);
    if (!place.at("effect").parse(effect, row.effect)) return;
    if (row.power === 0 && usesMovesPower(row.effect)) {
      place.report('its "damage" needs a "power", on the move or on the effect.');
    }
  };
});

function usesMovesPower(written: unknown): boolean {
  if (typeof written !== "object" || written === null) return false;
  const isBare = "kind" in written && written.kind === "damage" && !("power" in written);
  return isBare || Object.values(written).some(usesMovesPower);
}

const abilities = checkRows(Abilities, (world) => {
  const { effect, condition } = schemasOf(world);
  const events = [...world.scene.catalogue.events].filter(([, { fields }]) => "battle" in fields);
  const eventsByName = new Map(events);
  return (row, place) => {
    place.at("effect").parse(effect, row.effect);
    if (row.if) place.at("if").parse(condition, row.if);
    const event = eventsByName.get(row.on);
    if (!event) place.at("on").report(unknownName("event", row.on, eventsByName.keys()));
    else {
      for (const [key, value] of Object.entries(row.where)) {
        report(place.at("where", key), filterProblem(world, event, key, value));
      }
    }
  };
});

function filterProblem(world: World, { fields }: EventType, key: string, value: unknown) {
  if (!Object.hasOwn(fields, key)) return unknownName("field", key, Object.keys(fields));
  const { shape } = fields[key];
  if (shape.kind === "entity") return 'an entity cannot be named here. Use "whose".';
  if (shape.kind === "row") return unknownRow(world, shape.table, key, String(value));
  return valueProblem(fields[key], value);
}

const trainers = checkRows(Trainers, (world) => (trainer, place) => {
  for (const { path, message } of teamProblems(world, trainer)) place.at(...path).report(message);
});

const oneLastResort = defineCheck(Moves, (world, places) => {
  const [first, second] = namesWhere(world, Moves, (row) => row.lastResort);
  if (!first) places.scene.report('one row of Moves needs "lastResort": true.');
  if (second) places.row(Moves, second).report(`${first} is the last resort already.`);
});

const effectKindsDiffer = defineCheck(Moves, (world, places) => {
  const names = effectKindsOf(world.scene.catalogue.plugins).map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) places.scene.report(`two plugins define the effect "${twice}". Rename one.`);
});

const duelsCanStart = defineCheck(Duel, (world, places) => {
  const duels = world.find(Duel);
  const place = places.entity(duels[0]);
  if (world.table(Species).names.length === 0) place.report("a Duel needs rows in Species.");
  const needed = world.entityCount + duels.length * ENTITIES_BESIDE_DUEL;
  if (needed > world.capacity) place.report(`these duels need a "capacity" of ${needed}.`);
});

const battlesHaveDuels = defineCheck(Battle, (world, places) => {
  const id = world.find(Battle).find((id) => !world.has(id, Duel));
  if (id) places.entity(id).report('a Battle needs a "Duel" beside it, to say who fights.');
});

export const checks = [
  types,
  species,
  moves,
  abilities,
  trainers,
  oneLastResort,
  effectKindsDiffer,
  duelsCanStart,
  battlesHaveDuels,
];
