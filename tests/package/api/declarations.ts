// What a package exports, read from its `.d.ts` files.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import { parseSync } from "vite";

export interface Declaration {
  readonly module: Module;
  readonly name: string;
  /** Overloads, and a type and a value of one name, are one declaration. */
  readonly parts: { node; comment: string }[];
}

export interface Export {
  /** What a program imports it from, such as `tickloom/io/node`. */
  readonly entry: string;
  readonly name: string;
  /** Whether a program can use it at run time, and not only as a type. */
  readonly isValue: boolean;
  /** Missing for what comes from another package, which `from` then names. */
  readonly declaration?: Declaration;
  readonly from?: string;
  /** A comment on the line that exports it. */
  readonly comment: string;
}

export const isType = ({ type }) =>
  ["TSInterfaceDeclaration", "TSTypeAliasDeclaration"].includes(type);

export class Package {
  /** Each entry's file. */
  readonly entries: Map<string, string>;
  readonly exports: Export[];
  readonly #modules = new Map<string, Module>();

  constructor(readonly folder: string) {
    const subpaths = globSync("{components,systems,io}/*/index.d.ts", { cwd: folder }).sort();
    this.entries = new Map([
      ["tickloom", "src/index.d.ts"],
      ...subpaths.map((file) => [`tickloom/${posix.dirname(file)}`, file] as const),
      ["tickloom/batch", "apps/batch/index.d.ts"],
      ["tickloom/vite", "apps/vite/index.d.ts"],
    ]);
    this.exports = [...this.entries].flatMap(([entry, file]) =>
      this.moduleAt(file)
        .exports()
        .map((it) => ({ ...it, entry })),
    );
  }

  moduleAt(file: string): Module {
    if (!this.#modules.has(file)) this.#modules.set(file, new Module(this, file));
    return this.#modules.get(file);
  }
}

export class Module {
  readonly source: string;
  readonly comments;
  readonly #declarations = new Map<string, Declaration>();
  /** Names that stand for another, here or in the module `from`. */
  readonly #links = new Map<string, { from?: string; name: string }>();
  readonly #exported = new Map<string, { isTypeOnly: boolean; comment: string }>();
  readonly #stars: string[] = [];

  constructor(
    private readonly owner: Package,
    readonly file: string,
  ) {
    this.source = readFileSync(posix.join(owner.folder, file), "utf8");
    const { program, comments } = parseSync(file, this.source);
    this.comments = comments;
    for (const statement of program.body) this.#read(statement);
  }

  #read(statement): void {
    const from = statement.source?.value;
    const comment = this.commentAbove(statement);
    if (statement.type === "ExportAllDeclaration") this.#stars.push(from);
    for (const specifier of statement.specifiers ?? []) {
      const { local, imported, exported, exportKind } = specifier;
      const [name, as] = [(imported ?? local).name, (exported ?? local).name];
      if (from || name !== as) this.#links.set(as, { from, name });
      if (!exported) continue;
      const isTypeOnly = [statement.exportKind, exportKind].includes("type");
      this.#exported.set(as, { isTypeOnly, comment: this.commentAbove(specifier) || comment });
    }
    const node = statement.declaration ?? statement;
    const name = (node.declarations?.[0] ?? node).id?.name;
    if (name === undefined) return;
    if (statement.declaration) this.#exported.set(name, { isTypeOnly: false, comment: "" });
    if (!this.#declarations.has(name))
      this.#declarations.set(name, { module: this, name, parts: [] });
    this.#declarations.get(name).parts.push({ node, comment });
  }

  exports(): Omit<Export, "entry">[] {
    const own = [...this.#exported].map(([name, { comment }]) => {
      const from = this.#links.get(name)?.from;
      return { name, comment, from, declaration: this.find(name), isValue: this.#isValue(name) };
    });
    return [...own, ...this.#stars.flatMap((from) => this.#imported(from).exports())];
  }

  find(name: string): Declaration | undefined {
    const link = this.#links.get(name);
    if (link) return this.#imported(link.from)?.find(link.name);
    const starred = () => this.#stars.map((from) => this.#imported(from).find(name)).find(Boolean);
    return this.#declarations.get(name) ?? starred();
  }

  /** What a node such as `World`, `typeof Position` or `import("tickloom").Field` refers to. */
  resolve(node): Declaration | undefined {
    const name = nameIn(node);
    return name && this.#imported(node.source?.value)?.find(name);
  }

  /** As Markdown. */
  commentAbove({ start }): string {
    const comment = this.comments.findLast(({ end }) => end <= start);
    if (!comment?.value.startsWith("*") || this.source.slice(comment.end, start).trim()) return "";
    return comment.value
      .replace(/^[ \t]*\* ?/gm, "")
      .replace("@deprecated", "**Deprecated.**")
      .trim();
  }

  #isValue(name: string): boolean {
    if (this.#exported.get(name)?.isTypeOnly) return false;
    const link = this.#links.get(name);
    if (!link) return this.find(name)?.parts.some(({ node }) => !isType(node)) ?? false;
    const module = this.#imported(link.from);
    return module ? module.#isValue(link.name) : true;
  }

  /** This module if there is no specifier, and undefined for another package. */
  #imported(specifier: string | undefined): Module | undefined {
    if (specifier === undefined) return this;
    const file = specifier.startsWith(".")
      ? posix.join(this.file, "..", specifier).replace(/\.[jt]s$/, ".d.ts")
      : this.owner.entries.get(specifier);
    return file && this.owner.moduleAt(file);
  }
}

/** The name in a reference to a type, or in an `extends` clause. */
export function nameIn(node): string | undefined {
  return (node.typeName ?? node.qualifier ?? node.exprName ?? node.expression ?? node).name;
}
