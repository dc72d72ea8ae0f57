// GLSL has no modules. This makes one of a whole shader, by giving all that it declares a prefix.

/** A variable that the vertex shader hands to the fragment shader. */
export interface Varying {
  readonly name: string;
  readonly type: string;
  readonly isFlat: boolean;
}

export interface GlslModule {
  /** Its `main` is `<prefix>main`. Its inputs and outputs are plain variables, named with the prefix. */
  readonly code: string;
  /** Without the prefix. */
  readonly varyings: readonly Varying[];
}

export interface Linkage {
  readonly prefix: string;
  /** Names that stand for something of the host's. The shader's own declarations of them are dropped. */
  readonly replaced: Readonly<Record<string, string>>;
  /** Has the host declare a uniform, and gives its name there. `suffix` is an array's size. */
  uniform(name: string, type: string, suffix: string): string;
}

type Tokens = readonly string[];

/** Comments, directives, words and numbers, operators of several characters, and the rest. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|#.*|[\d.]*\d\.?[eE][-+]\d+|\d[\w.]*|\.\d\w*|\w+|[-+*/%<>=!&|^]+|\S/g;
const WORD = /[A-Za-z_]\w*/g;
const DEPTHS: Readonly<Record<string, number>> = {
  "(": 1,
  "[": 1,
  "{": 1,
  ")": -1,
  "]": -1,
  "}": -1,
};
const AFTER_A_NAME = new Set("(,;=[{");

export function toModule(source: string, { prefix, replaced, uniform }: Linkage): GlslModule {
  const names = new Map(Object.entries(replaced));
  const varyings: Varying[] = [];
  const kept: Tokens[] = [];
  // The host declares uniforms ahead of the module, where an array's size has no name yet.
  const constants = new Map<string, string>();
  for (const statement of statementsOf(source)) {
    const [first] = statement;
    if (first === "precision") continue;
    if (first.startsWith("#")) {
      kept.push(statement);
      const [directive, name, meaning] = first.slice(1).match(TOKEN) ?? [];
      if (directive !== "define") continue;
      names.set(name, prefix + name);
      constants.set(name, meaning);
      // The usual way to wrap a shader, which declares the other name. It may be a module already.
      if (name === "main" || name.endsWith("_main")) names.set(meaning, prefix + meaning);
      continue;
    }
    const places = declaredIn(statement);
    const own = places.filter((at) => !Object.hasOwn(replaced, statement[at]));
    const type = statement[places[0] - 1];
    if (first === "uniform") {
      for (const at of own) {
        const size = statement[at + 1] === "[" ? statement[at + 2] : undefined;
        const suffix = size ? `[${constants.get(size) ?? size}]` : "";
        names.set(statement[at], uniform(statement[at], type, suffix));
      }
      continue;
    }
    for (const at of own) names.set(statement[at], prefix + statement[at]);
    if (first === "const") for (const at of own) constants.set(statement[at], statement[at + 2]);
    if (!["flat", "in", "out"].includes(first)) kept.push(statement);
    else {
      for (const at of own) varyings.push({ name: statement[at], type, isFlat: first === "flat" });
    }
  }
  const statements = [...varyings.map(({ name, type }) => [type, name, ";"]), ...kept];
  return { code: statements.map((statement) => rename(statement, names)).join("\n"), varyings };
}

/** The declarations, functions and directives at the top level. */
function statementsOf(source: string): Tokens[] {
  const statements: string[][] = [];
  let statement: string[] = [];
  let depth = 0;
  for (const token of source.match(TOKEN) ?? []) {
    if (token.startsWith("//") || token.startsWith("/*")) continue;
    statement.push(token);
    depth += stepOf(token);
    const endsFunction = token === "}" && statement[0] !== "struct";
    if (depth === 0 && (token === ";" || endsFunction || token.startsWith("#"))) {
      statements.push(statement);
      statement = [];
    }
  }
  return statements;
}

/** The places of the names that a statement declares: each follows a type or a comma. */
function declaredIn(statement: Tokens): number[] {
  const places: number[] = [];
  let depth = 0;
  for (const [at, token] of statement.entries()) {
    if (depth === 0 && at > 0 && isWord(token) && AFTER_A_NAME.has(statement[at + 1]?.[0])) {
      const before = statement[at - 1];
      if (isWord(before) || ",]}".includes(before)) places.push(at);
    }
    depth += stepOf(token);
  }
  return places;
}

function rename(statement: Tokens, names: ReadonlyMap<string, string>): string {
  const isStruct = statement[0] === "struct";
  const renamed = statement.map((token, at) => {
    if (token.startsWith("#")) {
      const line = token.replace(WORD, (word, index) =>
        token[index - 1] === "." ? word : (names.get(word) ?? word),
      );
      return `\n${line}\n`;
    }
    const declaresField = isStruct && at > 1 && !isWord(statement[at + 1] ?? "");
    return statement[at - 1] === "." || declaresField ? token : (names.get(token) ?? token);
  });
  return renamed.join(" ");
}

function stepOf(token: string): number {
  return token.length === 1 ? (DEPTHS[token] ?? 0) : 0;
}

function isWord(token: string): boolean {
  return /^[A-Za-z_]/.test(token);
}
