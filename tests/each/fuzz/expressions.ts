import {
  arithmetic,
  binary,
  type Code,
  code,
  type Expression,
  inexact,
  isNumber,
  join,
  literal,
  type Type,
  typed,
} from "./code.ts";
import type { Choices, Dice } from "./dice.ts";
import { FLOAT_EDGES, WHOLE_EDGES } from "./numbers.ts";
import { Bag, Extra, Marks, Mood, Nums, Side } from "./schema.ts";
import { fieldsOf, type Helper, type Indexed, MEMBERS, type Place, type Scope } from "./scope.ts";

export const BIT_OPERATORS = "& | ^ << >> >>>";
const READABLE = [Nums, Nums, Marks, Bag, Extra].flatMap((component) =>
  fieldsOf("", component).map((field) => ({ ...field, component: component.name })),
);

export function constant(dice: Dice, type: Type): Expression {
  const isEdge = dice.chance(0.25);
  switch (type) {
    case "whole":
      return literal(isEdge ? dice.pick(WHOLE_EDGES) : dice.integer(-3, 9));
    case "float":
      return literal(
        isEdge ? dice.pick(FLOAT_EDGES) : dice.integer(-6, 9) + dice.pick([0.5, 0.25, 0.1]),
      );
    case "bool":
      return typed(type, String(dice.chance(0.5)));
    default:
      return typed(type, `"${dice.pick(Object.keys(type === "side" ? Side : Mood))}"`);
  }
}

export function anyType(dice: Dice): Type {
  return dice.choose<Type>({
    wholes: [8, () => "whole"],
    floats: [9, () => "float"],
    bools: [2, () => "bool"],
    names: [1, () => dice.pick<Type>(["side", "mood"])],
  });
}

export function number(scope: Scope, depth: number): Expression {
  return expression(scope, scope.dice.chance(0.5) ? "whole" : "float", depth);
}

/** What may be put in a place of this type without changing its type. */
export function valueFor(scope: Scope, type: Type, depth: number): Expression {
  return type === "float" && scope.dice.chance(0.25)
    ? number(scope, depth)
    : expression(scope, type, depth);
}

/** Something to test, of which only the truth matters. */
export function condition(scope: Scope, depth: number): Code {
  const { dice } = scope;
  return dice.choose<Code>({
    "a test of a bool": [10, () => expression(scope, "bool", Math.max(1, depth))],
    "a test of a number": [1, () => number(scope, depth)],
    "a test of both": [
      depth > 0 && 1,
      () =>
        code`(${number(scope, depth - 1)} ${dice.word("&& ||")} ${condition(scope, depth - 1)})`,
    ],
  });
}

export function expression(scope: Scope, type: Type, depth: number): Expression {
  if (depth <= 0) return leaf(scope, type);
  const { dice } = scope;
  const below = () => depth - dice.integer(1, 2);
  const same = () => expression(scope, type, below());
  const arrays = scope.arrays.filter((array) => array.type === type);
  const helpers = callable(scope).filter(({ result }) => result === type);
  const variables = scope.locals.filter((place) => place.type === type && place.isWritable);
  const member = dice.pick(Object.entries(MEMBERS));
  const own = type === "bool" ? tests : isNumber(type) ? numbers : names;
  return typed(
    type,
    dice.choose<Code>({
      ...own(scope, type, below),
      "?:": [
        2,
        () => code`(${condition(scope, below())} ? ${same()} : ${valueFor(scope, type, below())})`,
      ],
      "an element": [arrays.length > 0 && 1.5, () => element(scope, dice.pick(arrays), below())],
      "a call": [helpers.length > 0 && 4, () => call(scope, dice.pick(helpers), below())],
      "another entity's field": [scope.isInRun && 0.6, () => ofAnother(scope, type)],
      "an assignment's value": [
        variables.length > 0 && 0.5,
        () => code`(${dice.pick(variables).text} = ${same()})`,
      ],
      "a comma": [0.1, () => code`(${number(scope, below())}, ${same()})`],
      "a new record's member": [
        member[1] === type && 0.5,
        () => code`(${record(scope, below())}).${member[0]}`,
      ],
    }),
  );
}

function leaf(scope: Scope, type: Type): Expression {
  const { dice } = scope;
  const [locals, outer] = [scope.locals, scope.outer].map((places) =>
    places.filter((place) => place.type === type),
  );
  const chance = dice.float();
  if (chance < 0.45 && locals.length > 0) return typed(type, dice.pick(locals).text);
  return chance < 0.82 && outer.length > 0
    ? typed(type, dice.pick(outer).text)
    : constant(dice, type);
}

function numbers(scope: Scope, type: Type, below: () => number): Choices<Code> {
  const { dice } = scope;
  const isWhole = type === "whole";
  const same = () => expression(scope, type, below());
  const any = () => number(scope, below());
  /** Operands that give this type. */
  const operands = (count: number) =>
    dice.shuffle(dice.several(count, count, (index) => (index === 0 || isWhole ? same() : any())));
  const infix = (operator: string) => () => {
    const [left, right] = operands(2);
    return binary(left, operator, right);
  };
  const calling =
    (name: string) =>
    (...args: Code[]) =>
      code`${name}(${join(args, ", ")})`;
  const counters = scope.locals.filter((place) => place.type === type && place.isWritable);
  const shared: Choices<Code> = {
    sum: [7, () => infix(dice.word("+ -"))()],
    product: [4, infix("*")],
    remainder: [isWhole ? 1 : 0.4, infix("%")],
    // Adding 0 keeps a literal from becoming a negative one, which is a constant and no operation.
    negation: [1, () => arithmetic((a) => code`(-${a})`, notLiteral(same()))],
    plus: [0.1, () => code`(+${same()})`],
    "Math of one": [
      isWhole ? 2 : 4,
      () =>
        arithmetic(
          calling(dice.word("Math.abs Math.floor Math.ceil Math.round Math.trunc Math.sign")),
          same(),
        ),
    ],
    extreme: [
      2,
      () => arithmetic(calling(dice.word("Math.min Math.max")), ...operands(dice.pick([2, 2, 3]))),
    ],
    "logic on numbers": [0.6, () => code`(${join(operands(2), ` ${dice.word("&& ||")} `)})`],
    "a step's value": [counters.length > 0 && 0.5, () => step(dice, dice.pick(counters))],
  };
  if (isWhole) {
    return {
      ...shared,
      bits: [6, () => binary(any(), dice.word(BIT_OPERATORS), any())],
      "a small remainder": [
        1,
        () => binary(same(), "%", literal(dice.pick([2, 3, 7, -5, 256, 1000]))),
      ],
      "~": [0.5, () => code`(~${any()})`],
      "Math.imul": [1, () => code`Math.imul(${any()}, ${any()})`],
      "a bool as a number": [0.5, () => code`(+${expression(scope, "bool", below())})`],
      mixColours: [
        0.1,
        () => code`mixColours(${any()}, ${any()}, ${expression(scope, "float", below())})`,
      ],
      packColour: [0.05, () => code`packColour("${dice.pick(["#f80", "#12345678", "#ff8800"])}")`],
    };
  }
  return {
    ...shared,
    "/": [3, () => binary(any(), "/", any())],
    "Math.sqrt": [
      1,
      () =>
        inexact(
          calling("Math.sqrt"),
          arithmetic(calling(dice.pick(["Math.abs", "Math.abs", ""])), any()),
        ),
    ],
    "Math.fround": [2, () => code`Math.fround(${any()})`],
    "a portable function": [
      0.5,
      () => inexact(calling(dice.word("sin cos tan asin acos atan exp log")), any()),
    ],
    "a portable function of two": [
      0.2,
      () => inexact(calling(dice.word("atan2 pow hypot")), any(), any()),
    ],
    random: [
      scope.isInRun && 0.6,
      () => ({ written: "random()", rounded: "(Math.floor(random() * 0x1000000) / 0x1000000)" }),
    ],
  };
}

function notLiteral(value: Expression): Expression {
  return /^\(*-?[\d.e+-]+\)*$/.test(value.written) ? binary(value, "+", literal(0)) : value;
}

/** `++` or `--`, before or after. */
export function step(dice: Dice, { text, type }: Place): Code {
  const operator = dice.word("++ --");
  const isPrefix = dice.chance(0.5);
  const next = `(${text} = ${binary(typed(type, text), operator[0], literal(1)).rounded})`;
  return isPrefix
    ? { written: `(${operator}${text})`, rounded: next }
    : { written: `(${text}${operator})`, rounded: `[${text}, ${next}][0]` };
}

function tests(scope: Scope, _: Type, below: () => number): Choices<Code> {
  const { dice } = scope;
  const any = () => number(scope, below());
  const of = (type: Type) => expression(scope, type, below());
  const name = () => of(dice.pick<Type>(["side", "mood"]));
  return {
    order: [12, () => binary(any(), dice.word("< <= > >="), any())],
    equality: [2, () => binary(any(), dice.word("=== !== == !="), any())],
    "a bit test": [
      2,
      () => binary(binary(any(), "&", literal(dice.pick([1, 2, 3]))), "===", literal(0)),
    ],
    "equal names": [1.5, () => binary(name(), dice.word("=== !=="), name())],
    "equal bools": [0.5, () => binary(of("bool"), dice.word("=== !=="), of("bool"))],
    logic: [3, () => code`(${of("bool")} ${dice.word("&& ||")} ${of("bool")})`],
    "!": [1.5, () => code`(!${condition(scope, below())})`],
    "a test from Number": [
      1.5,
      () => code`${dice.word("Number.isNaN Number.isFinite Number.isInteger")}(${any()})`,
    ],
    has: [
      scope.isInRun && 1,
      () => code`has(${entity(scope)}, ${dice.pick(["Nums", "Extra", "IsAsleep"])})`,
    ],
  };
}

/** A name from the other enum, which is a mistake unless the two share it. */
function names(scope: Scope, type: Type): Choices<Code> {
  const { dice } = scope;
  const other = leaf(scope, type === "side" ? "mood" : "side");
  return {
    "a name": [4, () => leaf(scope, type)],
    "a shared name": [
      2,
      () => code`(${other} === "west" || ${other} === "none" ? ${other} : ${leaf(scope, type)})`,
    ],
    "a name that may be wrong": [
      dice.isCareless && 2,
      () => code`(${condition(scope, 1)} ? ${other} : "none")`,
    ],
  };
}

/** An id that may be of the living, the dead or nobody. It can be written twice, as it changes nothing. */
export function entity(scope: Scope): Code {
  const { dice } = scope;
  const references = [...scope.outer, ...scope.locals].filter(({ isEntity }) => isEntity);
  return dice.choose<Code>({
    "a reference": [5, () => code`${dice.pick(references).text}`],
    "a friend": [1, () => code`bag.friends[id & 1]`],
    "a nearby id": [
      3,
      () => binary(typed("whole", "id"), dice.pick(["+", "-", "^"]), literal(dice.integer(0, 5))),
    ],
    "any number as an id": [1, () => leaf(scope, dice.pick<Type>(["whole", "float"]))],
  });
}

function ofAnother(scope: Scope, type: Type): Code {
  const { dice } = scope;
  const field = dice.pick(READABLE.filter((one) => one.type === type));
  const id = entity(scope);
  const index = field.length ? code`[${indexInto(scope, field, 0)}]` : "";
  const read = code`read(${id}, ${field.component})${field.text}${index}`;
  if (dice.isCareless && dice.chance(0.3)) return read;
  return code`(has(${id}, ${field.component}) ? ${read} : ${leaf(scope, type)})`;
}

export function indexInto(
  scope: Scope,
  { text, length, isConstant }: Indexed,
  depth: number,
): Code {
  const { dice } = scope;
  const wrapped = () =>
    code`(${number(scope, depth)} >>> 0) % ${text.startsWith(".") ? Number(length) : `${text}.length`}`;
  return dice.choose<Code>({
    "a wrapped index": [3, wrapped],
    "a fixed index": [
      length !== undefined && 1,
      () => literal(dice.integer(0, Number(length) - 1)),
    ],
    "a masked index": [
      Number(length) >= 2 && 2,
      () => code`${number(scope, depth)} & ${Number(length) >= 4 ? 3 : 1}`,
    ],
    "an index that is a float": [
      length !== undefined && 1,
      () => {
        const value = binary(expression(scope, "float", depth), "+", literal(0));
        // It can be -0.
        return code`Math.min(Math.ceil(Math.max(${value} || -0.5, -0.5)), ${Number(length) - 1})`;
      },
    ],
    "an index that may be wrong": [
      dice.isCareless && !isConstant && 2,
      () => code`id % 37 === 5 ? ${number(scope, depth)} : ${wrapped()}`,
    ],
  });
}

function element(scope: Scope, array: Indexed, depth: number): Code {
  const read = code`${array.text}[${indexInto(scope, array, depth)}]${array.member ?? ""}`;
  return array.length
    ? read
    : code`(${array.text}.length > 0 ? ${read} : ${leaf(scope, array.type)})`;
}

export function callable({ helpers, isInRun }: Scope): Helper[] {
  return helpers.filter(({ parameters }) => isInRun || !parameters.includes("nums"));
}

export function call(scope: Scope, { name, parameters }: Helper, depth: number): Code {
  const args = parameters.map((kind) => {
    if (kind === "nums") return code`nums`;
    return kind === "record" ? anyRecord(scope, depth) : expression(scope, kind, depth);
  });
  return code`${name}(${join(args, ", ")})`;
}

/** A record that something else may hold too. */
function anyRecord(scope: Scope, depth: number): Code {
  const { dice, records } = scope;
  const helpers = callable(scope).filter(({ result }) => result === "same");
  return dice.choose<Code>({
    "a named record": [records.length > 0 && 6, () => code`${dice.pick(records).text}`],
    "a record given back": [
      depth >= 0 && helpers.length > 0 && 3,
      () => call(scope, dice.pick(helpers), depth - 1),
    ],
    "a new record": [1, () => record(scope, depth - 1)],
  });
}

/** A new record. */
export function record(scope: Scope, depth: number): Code {
  const { dice } = scope;
  const helpers = callable(scope).filter(({ result }) => result === "record");
  const members = () =>
    dice.shuffle(Object.entries(MEMBERS)).map(
      ([key, type]) =>
        () =>
          code`${key}: ${expression(scope, type, depth - 1)}`,
    );
  const tables = scope.arrays.filter(({ member }) => member === ".n");
  return dice.choose<Code>({
    "a literal": [
      3,
      () =>
        code`{ ${join(
          members().map((write) => write()),
          ", ",
        )} }`,
    ],
    "a spread": [depth >= 0 && 2, () => code`{ ...${anyRecord(scope, depth)}, ${members()[0]()} }`],
    "a row of a table": [
      tables.length > 0 && 2,
      () => code`{ ...${tables[0].text}[${indexInto(scope, tables[0], depth - 1)}] }`,
    ],
    "a returned record": [
      depth >= 0 && helpers.length > 0 && 5,
      () => call(scope, dice.pick(helpers), depth - 1),
    ],
    "a choice of records": [
      depth > 0 && 1,
      () =>
        code`(${condition(scope, depth - 1)} ? ${record(scope, depth - 1)} : ${record(scope, depth - 1)})`,
    ],
  });
}
