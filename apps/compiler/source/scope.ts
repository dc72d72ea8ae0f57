import type { ESTree } from "vite";

export type Syntax = ESTree.Node;
export type FunctionSyntax = ESTree.Function | ESTree.ArrowFunctionExpression;

/** A file's text, as far as scopes and messages need it. */
export interface Text {
  readonly path: string;
  readonly code: string;
  /** Part of the engine's core, which is trusted to keep the state rule. */
  readonly isEngine: boolean;
}

/** A name, and what declares it. */
export interface Binding {
  readonly name: string;
  readonly kind: "const" | "let" | "parameter" | "import";
  readonly declaration: Syntax;
  readonly scope: Scope;
  /** For an import. The name `*` is the whole module. */
  readonly imported?: { readonly from: string; readonly name: string };
}

/** The names that a module, a function or a block declares. */
export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly #inner = new Map<Syntax, Scope>();

  constructor(
    readonly text: Text,
    private readonly outer?: Scope,
  ) {}

  find(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.outer?.find(name);
  }

  /** The scope that a node opens, or this one if it opens none. */
  within(node: Syntax): Scope {
    let scope = this.#inner.get(node);
    if (scope) return scope;
    const parameters = isFunction(node) ? node.params : node.type === "CatchClause" && [node.param];
    const statements = statementsIn(node);
    if (!parameters && !statements) return this;
    scope = new Scope(this.text, this);
    for (const parameter of parameters || []) scope.#bind(parameter, "parameter", node);
    for (const statement of statements ?? []) if (statement) scope.declare(statement);
    this.#inner.set(node, scope);
    return scope;
  }

  declare(statement: Syntax): void {
    switch (statement.type) {
      case "VariableDeclaration":
        for (const declarator of statement.declarations) {
          const kind = statement.kind === "const" ? "const" : "let";
          // One with no value is a loop's variable, or only a type.
          this.#bind(declarator.id, declarator.init ? kind : "let", declarator);
        }
        return;
      case "FunctionDeclaration":
      case "ClassDeclaration":
      case "TSEnumDeclaration":
        this.#bind(statement.id, "const", statement);
        return;
      case "ExportNamedDeclaration":
      case "ExportDefaultDeclaration":
        if (statement.declaration) this.declare(statement.declaration);
        return;
      case "ImportDeclaration":
        for (const specifier of statement.specifiers) {
          const { name } = specifier.local;
          const imported = { from: statement.source.value, name: importedName(specifier) };
          this.bindings.set(name, {
            name,
            kind: "import",
            declaration: specifier,
            scope: this,
            imported,
          });
        }
    }
  }

  #bind(pattern: Syntax | null, kind: Binding["kind"], declaration: Syntax): void {
    for (const name of namesIn(pattern)) {
      this.bindings.set(name, { name, kind, declaration, scope: this });
    }
  }
}

export function isFunction(node: Syntax | null | undefined): node is FunctionSyntax {
  return /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(
    node?.type ?? "",
  );
}

/** The name of an import, an export or a property that is not computed. */
export function nameOf(node: Syntax): string {
  return node.type === "Literal" ? String(node.value) : (node as { name: string }).name;
}

export function namesIn(pattern: Syntax | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function importedName(specifier: ESTree.ImportDeclarationSpecifier): string {
  if (specifier.type === "ImportSpecifier") return nameOf(specifier.imported);
  return specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
}

function statementsIn(node: Syntax): readonly (Syntax | null)[] | undefined {
  switch (node.type) {
    case "BlockStatement":
      return node.body;
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent);
    case "ForStatement":
      return [node.init];
    case "ForOfStatement":
    case "ForInStatement":
      return [node.left];
    default:
      return undefined;
  }
}
