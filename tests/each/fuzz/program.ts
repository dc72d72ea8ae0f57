import { type Code, code, join, literal, type Type } from "./code.ts";
import { Dice } from "./dice.ts";
import { anyType, constant } from "./expressions.ts";
import { neighbourhood } from "./neighbours.ts";
import { Bag, Items, Marks, Nums, Rules } from "./schema.ts";
import { fieldsOf, type Indexed, MEMBERS, type Place, type Scope } from "./scope.ts";
import { helper, statements } from "./statements.ts";

export interface Program {
  /** It also decides the world that the program starts in. */
  readonly seed: number;
  readonly precision: "f32" | "f64";
  /** The text of its option of this name, if it has one. */
  readonly neighbours?: string;
  /** Declarations in another file, by name. */
  readonly imported: ReadonlyMap<string, Code>;
  /** Declarations in the system's own file. */
  readonly declared: Code;
  /** The statements of `run`. */
  readonly body: Code;
  /** How often it uses each construct. */
  readonly counts: ReadonlyMap<string, number>;
}

const places = (type: Type, texts: string): Place[] =>
  texts.split(" ").map((text) => ({ text, type }));

const BUILT_IN = [
  ...places(
    "float",
    "Math.PI Math.E Math.SQRT2 Math.LN2 Number.EPSILON Number.MIN_VALUE Number.NaN",
  ),
  ...places("whole", "Number.MAX_SAFE_INTEGER Number.MIN_SAFE_INTEGER Number.MAX_VALUE"),
];
const OWN = [...fieldsOf("nums", Nums, true), ...fieldsOf("marks", Marks, true)];
const RULES = fieldsOf("rules", Rules);
const SHARED = [
  ...RULES.filter(({ length }) => !length),
  ...places("whole", "id id id tick items.length steps.length bag.shorts.length"),
  ...places("float", 'deltaTime gain offset input.axis("steer") input.pointer.x input.pointer.y'),
  ...places("bool", 'input.held("jump") input.pressed("jump") input.released("jump")'),
];
const ARRAYS: Indexed[] = [
  ...fieldsOf("bag", Bag, true),
  ...RULES.filter(({ length }) => length),
  ...fieldsOf("items", Items),
  ...places("float", "steps heights"),
];

export function generate(seed: number): Program {
  const dice = new Dice(seed);
  const precision = dice.chance(0.4) ? "f32" : "f64";
  const outer = dice.several(1, 1, () => dice.pick(BUILT_IN));
  const arrays: Indexed[] = [];
  const top: Scope = {
    dice,
    outer,
    arrays,
    locals: [],
    records: [],
    helpers: [],
    targets: [],
    result: "nothing",
    isInRun: false,
  };
  const declarations = [
    ...dice.several(0, 2, () => {
      const name = dice.globalName("K");
      return [name, code`const ${name} = ${outerConstant(dice, name, outer, arrays)};`] as const;
    }),
    ...dice.several(0, 2, () => {
      const name = dice.globalName("help");
      return [name, helper(top, name)] as const;
    }),
  ];
  // Each uses only those before it, so the first few can go in another file.
  const imported = new Map(declarations.splice(0, dice.integer(0, declarations.length)));
  const scope: Scope = {
    ...top,
    outer: [...OWN, ...OWN, ...OWN, ...SHARED, ...outer, ...outer],
    arrays: [...ARRAYS, ...arrays, ...arrays, ...arrays],
    isInRun: true,
    neighbourhood: dice.chance(0.15) ? neighbourhood(dice, precision) : undefined,
  };
  const body = statements(scope, 3, 6, 2 + Number(dice.chance(0.15)));
  const declared = join(declarations.map(([, declaration]) => declaration));
  const neighbours = scope.neighbourhood?.option;
  return { seed, precision, neighbours, imported, declared, body, counts: dice.counts };
}

/** Gives the text of a constant's value, and adds its parts to `outer` or `arrays`. */
function outerConstant(dice: Dice, text: string, outer: Place[], arrays: Indexed[]): Code {
  const type = anyType(dice);
  const length = dice.integer(1, 5);
  const members = Object.entries(MEMBERS);
  const element = (of: Type): Code => {
    const value = constant(dice, of);
    // The manual does not say that a table with -0, or with a number beyond 2^53, is whole.
    return of === "whole" && /^\(-0\)$|\d{16}|e/.test(value.written)
      ? literal(dice.integer(0, 300))
      : value;
  };
  const list = (write: () => Code, count = length) =>
    code`[${join(dice.several(count, count, write), ", ")}]`;
  const row = () =>
    code`{ ${join(
      members.map(([key, of]) => code`${key}: ${element(of)}`),
      ", ",
    )} }`;
  const table = (of: Type, member?: string) =>
    arrays.push({ text, type: of, length, member, isConstant: true });
  return dice.choose<Code>({
    "a constant": [
      2,
      () => {
        outer.push({ text, type });
        return constant(dice, type);
      },
    ],
    "a constant record": [
      1,
      () => {
        for (const [key, of] of members) outer.push({ text: `${text}.${key}`, type: of });
        return row();
      },
    ],
    "a table": [
      3,
      () => {
        table(type);
        return list(() => element(type));
      },
    ],
    "a computed table": [
      0.5,
      () => {
        table("whole");
        return code`Int16Array.from({ length: ${length} }, (_, index) => index * index * ${dice.integer(-9000, 9000)})`;
      },
    ],
    "a table of tables": [
      1,
      () => {
        table(type, `[${dice.integer(0, 1)}]`);
        return list(() => list(() => element(type), 2));
      },
    ],
    "a table of records": [
      2,
      () => {
        for (const [key, of] of members) table(of, `.${key}`);
        return list(row);
      },
    ],
  });
}
