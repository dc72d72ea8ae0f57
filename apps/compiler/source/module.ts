import { type ESTree, parseSync } from "vite";
import { type Binding, nameOf, namesIn, Scope, type Syntax, type Text } from "./scope.ts";

/** One parsed file, with its names and exports. */
export class Module implements Text {
  readonly program: ESTree.Program;
  /** Set if it does not parse. */
  readonly error: string | undefined;
  readonly scope: Scope = new Scope(this);
  readonly exports = new Map<string, Binding>();
  /** The modules of its `export * from` lines. */
  readonly stars: string[] = [];

  constructor(
    readonly path: string,
    readonly code: string,
    readonly isEngine: boolean,
  ) {
    const lang = /\.[jt]sx$/.test(path) ? "tsx" : "ts";
    const { program, errors } = parseSync(path, code, { lang, preserveParens: false });
    this.program = program;
    this.error = errors[0]?.message;
    for (const statement of program.body) this.scope.declare(statement);
    for (const statement of program.body) this.#export(statement);
  }

  /** A JSON file, as the module that Vite makes of it. */
  static ofJson(path: string, text: string): Module {
    const value: unknown = JSON.parse(text.trim());
    const keys = Array.isArray(value) ? [] : Object.keys(value ?? {});
    const named = keys.map((key, index) => {
      const quoted = JSON.stringify(key);
      return `const key${index} = json[${quoted}]; export { key${index} as ${quoted} };`;
    });
    return new Module(path, `const json = ${text}; export default json; ${named.join("")}`, false);
  }

  #export(statement: Syntax): void {
    const { scope } = this;
    const forward = (name: string, from: ESTree.StringLiteral, original: string) => {
      const imported = { from: from.value, name: original };
      this.exports.set(name, { name, kind: "import", declaration: statement, scope, imported });
    };
    const offer = (name: string, local: string) => {
      const binding = scope.find(local);
      if (binding) this.exports.set(name, binding);
    };

    if (statement.type === "ExportAllDeclaration") {
      if (statement.exported) forward(nameOf(statement.exported), statement.source, "*");
      else this.stars.push(statement.source.value);
    } else if (statement.type === "ExportNamedDeclaration") {
      for (const name of declaredBy(statement.declaration)) offer(name, name);
      for (const { local, exported } of statement.specifiers) {
        if (statement.source) forward(nameOf(exported), statement.source, nameOf(local));
        else offer(nameOf(exported), nameOf(local));
      }
    } else if (statement.type === "ExportDefaultDeclaration") {
      const { declaration } = statement;
      const [name] = declaredBy(declaration);
      if (name) offer("default", name);
      else this.exports.set("default", { name: "default", kind: "const", declaration, scope });
    }
  }
}

function declaredBy(declaration: Syntax | null): string[] {
  if (declaration?.type === "VariableDeclaration") {
    return declaration.declarations.flatMap(({ id }) => namesIn(id));
  }
  return declaration?.type.endsWith("Declaration") && "id" in declaration
    ? namesIn(declaration.id)
    : [];
}
