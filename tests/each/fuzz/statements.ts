import {
  binary,
  type Code,
  code,
  fround,
  isNumber,
  join,
  literal,
  type Type,
  typed,
} from "./code.ts";
import { effect } from "./effects.ts";
import {
  anyType,
  BIT_OPERATORS,
  call,
  callable,
  condition,
  constant,
  expression,
  indexInto,
  number,
  record,
  step,
  valueFor,
} from "./expressions.ts";
import { withNeighbour } from "./neighbours.ts";
import { Nums, Trace } from "./schema.ts";
import {
  addRecord,
  fieldsOf,
  type Helper,
  inside,
  type Place,
  type Result,
  type Scope,
  type Target,
} from "./scope.ts";

const TRACES = Object.keys(Trace.fields);

/** Statements that nest up to `depth` deep. In `run`, their variables are then copied to `Trace`. */
export function statements(
  scope: Scope,
  least: number,
  most: number,
  depth: number,
  known = scope.locals.length,
): Code {
  const { dice } = scope;
  const list = dice.several(least, most, () => statement(scope, depth));
  const fresh = scope.isInRun ? scope.locals.slice(known) : [];
  const first = dice.integer(0, TRACES.length);
  const traces = fresh.slice(-TRACES.length).map(({ text, type }, index) => {
    const value = isNumber(type) ? text : type === "bool" ? `+${text}` : `+(${text} === "west")`;
    return code`trace.${TRACES[(first + index) % TRACES.length]} = ${value};`;
  });
  return join([...list, ...traces]);
}

function statement(scope: Scope, depth: number): Code {
  const { dice, isInRun } = scope;
  const nests = depth > 0;
  const helpers = callable(scope);
  const arrays = scope.arrays.filter(({ isWritable }) => isWritable);
  const [locals, fields] = [scope.locals, scope.outer].map((places) =>
    places.filter(({ isWritable }) => isWritable),
  );
  const lets = scope.records.filter(({ kind }) => kind === "let");
  const test = () => condition(scope, dice.integer(1, 2));
  const toField = () => assignment(scope, dice.pick(fields), true);
  return dice.choose<Code>({
    declaration: [6, () => declaration(scope)],
    "a record's declaration": [1.3, () => recordDeclaration(scope)],
    "to a variable": [
      locals.length > 0 && 7,
      () => code`${assignment(scope, dice.pick(locals), false)};`,
    ],
    "to a field": [fields.length > 0 && 6, () => code`${toField()};`],
    "to an element": [
      arrays.length > 0 && 1.5,
      () => {
        const array = dice.pick(arrays);
        const index = dice.localName("at");
        const place = { ...array, text: `${array.text}[${index}]` };
        return code`const ${index} = ${indexInto(scope, array, 1)};\n${assignment(scope, place, true)};`;
      },
    ],
    "to a record": [
      lets.length > 0 && 3,
      () => code`${dice.pick(lets).text} = ${record(scope, 2)};`,
    ],
    "a call alone": [helpers.length > 0 && 1.5, () => code`${call(scope, dice.pick(helpers), 1)};`],
    "logic alone": [
      fields.length > 0 && 0.4,
      () =>
        dice.chance(0.5)
          ? code`${test()} ${dice.word("&& ||")} (${toField()});`
          : code`${test()} ? (${toField()}) : (${toField()});`,
    ],
    if: [nests && 3, () => code`if (${test()}) ${block(inside(scope), depth)}`],
    else: [
      nests && 2,
      () => code`if (${test()}) ${block(inside(scope), depth)} else ${block(inside(scope), depth)}`,
    ],
    loop: [nests && 3.5, () => loop(scope, depth)],
    "a loop over neighbours": [
      nests && scope.neighbourhood !== undefined && (scope.targets.length > 0 ? 3 : 14),
      () => neighbourLoop(scope, depth),
    ],
    switch: [nests && 1, () => switchOn(scope, depth)],
    "a labelled block": [
      nests && 0.5,
      () => {
        const [label, inner] = labelled(scope, "block");
        return code`${label}: ${block(inner, depth)}`;
      },
    ],
    "a jump": [scope.targets.length > 0 && 4, () => code`if (${test()}) ${jump(scope)}`],
    "an early return": [isInRun ? 0.4 : 3, () => code`if (${test()}) ${leave(scope)}`],
    "an effect": [isInRun && 1, () => effect(scope)],
    "an inner function": [isInRun && nests && 0.4, () => helper(scope, dice.localName("inner"))],
  });
}

function block(scope: Scope, depth: number, known?: number): Code {
  const { dice, targets } = scope;
  const body = statements(scope, 1, 2, depth - 1, known);
  const end = dice.chance(0.1) ? (targets.length > 0 ? jump(scope) : leave(scope)) : "";
  return code`{\n${body}\n${end}}`;
}

function declaration(scope: Scope): Code {
  const { dice } = scope;
  const type = anyType(dice);
  const text = dice.localName("v");
  const value = () => expression(scope, type, dice.integer(0, 3));
  const fields = scope.outer.filter(
    (place) => place.type === type && /^\w+\.\w+$/.test(place.text),
  );
  const [isWritable, declared] = dice.choose<[boolean, Code]>({
    const: [4, () => [false, code`const ${text} = ${value()};`]],
    let: [6, () => [true, code`let ${text} = ${value()};`]],
    "let with no value": [
      0.5,
      () => [
        true,
        code`let ${text};\nif (${condition(scope, 1)}) ${text} = ${value()}; else ${text} = ${value()};`,
      ],
    ],
    destructuring: [
      fields.length > 0 && 1,
      () => {
        const [owner, key] = dice.pick(fields).text.split(".");
        return [true, code`let { ${key}: ${text} } = ${owner};`];
      },
    ],
  });
  scope.locals.push({ text, type, isWritable });
  return declared;
}

function recordDeclaration(scope: Scope): Code {
  const { dice } = scope;
  const text = dice.localName("r");
  const kind = dice.pick(["const", "let"] as const);
  const lasting = scope.records.filter((one) => one.kind === "const");
  const value = dice.choose<Code>({
    "a second name": [
      kind === "const" && lasting.length > 0 && 12,
      () => code`${dice.pick(lasting).text}`,
    ],
    "a first name": [3, () => record(scope, 2)],
  });
  addRecord(scope, { text, kind });
  return code`${kind} ${text} = ${value};`;
}

/** A field keeps its type whatever it is given, but a whole variable must be given whole numbers. */
function assignment(scope: Scope, place: Place, isField: boolean): Code {
  const { dice } = scope;
  const { text, type } = place;
  const counts = isNumber(type);
  const depth = dice.integer(0, 3);
  const value = () => (isField && counts ? number(scope, depth) : valueFor(scope, type, depth));
  const compound = (operators: string) => () => {
    const operator = dice.word(operators);
    const right = value();
    const { rounded } = binary(typed(type, text), operator, right);
    return { written: `${text} ${operator}= ${right.written}`, rounded: `${text} = ${rounded}` };
  };
  return dice.choose<Code>({
    "=": [6, () => code`${text} = ${value()}`],
    "+=": [counts && 5, compound("+ + - *")],
    "/=": [counts && (isField || type === "float") && 0.5, compound("/")],
    "%=": [counts && 0.2, compound("%")],
    "^=": [counts && 1, compound(BIT_OPERATORS)],
    "a step": [counts && 1, () => step(dice, place)],
    "||=": [
      (counts || type === "bool") && 0.4,
      () => code`${text} ${dice.word("&&= ||=")} ${value()}`,
    ],
  });
}

function labelled(scope: Scope, kind: Target["kind"]): [string, Scope] {
  const label = scope.dice.localName(kind);
  return [label, inside(scope, { targets: [...scope.targets, { kind, label }] })];
}

function jump({ dice, targets }: Scope): Code {
  const { kind, label } = dice.pick(targets);
  const keyword = kind === "loop" ? dice.word("break continue") : "break";
  return dice.choose<Code>({
    "with a label": [1, () => code`${keyword} ${label};`],
    "with no label": [kind !== "block" && 1.5, () => code`${keyword};`],
  });
}

function leave(scope: Scope): Code {
  const { result, given } = scope;
  if (result === "nothing") return code`return;`;
  if (result === "same") return code`return ${given as string};`;
  return code`return ${result === "record" ? record(scope, 1) : expression(scope, result, 2)};`;
}

/** Every loop ends within a few turns, since its body cannot assign to its counter. */
function loop(scope: Scope, depth: number): Code {
  const { dice } = scope;
  const [label, inner] = labelled(scope, "loop");
  const text = dice.localName("i");
  const turns = () =>
    dice.chance(0.4) ? literal(dice.integer(0, 4)) : binary(number(scope, 1), "&", literal(3));
  const body = (type: Type = "whole") => {
    inner.locals.push({ text, type });
    return block(inner, depth);
  };
  /** Its counter outlives it. */
  const counted = (written: Code) => {
    scope.locals.push({ text, type: "whole" });
    return code`let ${text} = 0;\n${label}: ${written}`;
  };
  const arrays = scope.arrays.filter(({ member }) => !member);
  return dice.choose<Code>({
    for: [
      4,
      () =>
        code`${label}: for (let ${text} = 0; ${text} ${dice.word("< <=")} ${turns()}; ${text}++) ${body()}`,
    ],
    "for, downward": [
      1,
      () =>
        code`${label}: for (let ${text} = ${turns()}; ${text} >= -1; ${text} -= ${dice.integer(1, 2)}) ${body()}`,
    ],
    "for, across an edge": [
      1,
      () => {
        const edge = dice.pick([2 ** 24, 2 ** 31, 2 ** 32, -(2 ** 31), 0]);
        return code`${label}: for (let ${text} = ${edge - 2}; ${text} < ${edge} + ${turns()}; ++${text}) ${body()}`;
      },
    ],
    "for, by fractions": [
      0.7,
      () => {
        const counter = typed("float", text);
        const [test, next] = [binary(counter, "<", turns()), binary(counter, "+", literal(0.7))];
        return code`${label}: for (let ${text} = 0.1; ${test}; ${text} = ${next}) ${body("float")}`;
      },
    ],
    "for, with no test": [
      0.5,
      () => counted(code`for (;;) {\nif (++${text} > ${turns()}) break;\n${body()}\n}`),
    ],
    "for…of": [
      arrays.length > 0 && 2,
      () => {
        const array = dice.pick(arrays);
        return code`${label}: for (const ${text} of ${array.text}) ${body(array.type)}`;
      },
    ],
    while: [2, () => counted(code`while (${text}++ < 4 && ${condition(scope, 2)}) ${body()}`)],
    do: [1.5, () => counted(code`do ${body()} while (++${text} < 4 && ${condition(scope, 1)});`)],
  });
}

function neighbourLoop(scope: Scope, depth: number): Code {
  const { dice } = scope;
  const other = dice.localName("other");
  const loopWith = (first: (inner: Scope) => Code) => {
    const [label, labelledScope] = labelled(scope, "loop");
    const inner = withNeighbour(labelledScope, other);
    return code`${label}: for (const ${other} of neighbours) {\n${first(inner)}\n${block(inner, depth)}\n}`;
  };
  return dice.choose<Code>({
    "a plain loop over neighbours": [2, () => loopWith(() => code``)],
    "a sum over neighbours": [
      3,
      () => {
        const sum = { text: dice.localName("sum"), type: dice.pick<Type>(["whole", "float"]) };
        const start = sum.type === "whole" ? dice.pick(["0", "5", "-0"]) : "Math.fround(0)";
        const loop = loopWith((inner) => {
          const term = dice.chance(0.3) ? literal(1) : expression(inner, sum.type, 1);
          const next = binary(typed(sum.type, sum.text), dice.word("+ -"), term);
          return code`if (${condition(inner, 1)}) ${sum.text} = ${next};`;
        });
        scope.locals.push(sum);
        return code`let ${sum.text} = ${start};\n${loop}`;
      },
    ],
    "a neighbour that is kept": [
      1,
      () => {
        const kept = dice.localName("kept");
        const loop = loopWith(
          (inner) =>
            code`if (!${kept} || ${condition(withNeighbour(inner, kept), 1)}) ${kept} = ${other};`,
        );
        return code`let ${kept};\n${loop}\nif (${kept}) ${block(withNeighbour(scope, kept), depth)}`;
      },
    ],
  });
}

function switchOn(scope: Scope, depth: number): Code {
  const { dice } = scope;
  const [label, inner] = labelled(scope, "switch");
  const name = dice.pick<Type>(["side", "mood"]);
  const [value, test] = dice.choose<[Code, () => Code]>({
    "on a whole number": [
      3,
      () => [
        binary(number(scope, 1), "&", literal(3)),
        () => (dice.chance(0.8) ? literal(dice.integer(0, 3)) : expression(scope, "whole", 1)),
      ],
    ],
    "on a float": [
      1,
      () => [fround(expression(scope, "float", 1)), () => fround(number(scope, 0))],
    ],
    "on a name": [2, () => [expression(scope, name, 0), () => constant(dice, name)]],
    "on true": [1, () => [code`true`, () => expression(scope, "bool", 1)]],
  });
  const heads = dice.several(1, 3, () => code`case ${test()}:`);
  if (dice.chance(0.6)) heads.push(code`default:`);
  const cases = dice.shuffle(heads).map((head) =>
    dice.choose<Code>({
      "a case that breaks": [3, () => code`${head} ${block(inside(inner), depth - 1)}\nbreak;`],
      "a case that falls through": [2, () => code`${head} ${block(inside(inner), depth - 1)}`],
      "an empty case": [1, () => head],
    }),
  );
  return code`${label}: switch (${value}) {\n${join(cases)}\n}`;
}

/** Declares a function in this scope. Inside `run`, it can read and change the variables around it. */
export function helper(scope: Scope, name: string): Code {
  const { dice } = scope;
  const result = dice.choose<Result>({
    "gives a value": [5, () => anyType(dice)],
    "gives a new record": [1.5, () => "record"],
    "gives its record back": [1, () => "same"],
    "gives nothing": [1, () => "nothing"],
  });
  const parameters: Helper["parameters"][number][] = dice.several(1, 2, () =>
    dice.chance(0.2) ? "record" : anyType(dice),
  );
  if (result === "same" || result === "nothing") parameters.unshift("record");
  const takesNums = !scope.isInRun && dice.chance(0.2);
  if (takesNums) parameters.push("nums");
  const names = parameters.map((kind) => (kind === "nums" ? kind : dice.localName("a")));
  const inner = inside(scope, {
    result,
    given: names[0],
    targets: [],
    records: scope.records.filter(({ kind }) => kind !== "let"),
    outer: [...scope.outer, ...(takesNums ? fieldsOf("nums", Nums, true) : [])],
  });
  for (const [index, type] of parameters.entries()) {
    const text = names[index];
    if (type === "record") addRecord(inner, { text, kind: "parameter" });
    else if (type !== "nums") inner.locals.push({ text, type, isWritable: true });
  }
  const body = code`{\n${statements(inner, 0, 2, dice.integer(0, 1))}\n${leave(inner)}\n}`;
  scope.helpers.push({ name, parameters, result });
  return dice.chance(0.5)
    ? code`function ${name}(${names.join(", ")}) ${body}`
    : code`const ${name} = (${names.join(", ")}) => ${body};`;
}
