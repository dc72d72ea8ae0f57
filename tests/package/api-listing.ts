import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { parseSync, Visitor } from "vite";

const HEADING = `# Public API

Everything that the package exports, by entry. \`npm run api\` writes this page, and a test fails when
it is out of date. The comments are in the package's types, where an editor shows them.`;

interface Declaration {
  readonly file: string;
  readonly name: string;
  /** Overloads, and a type and a value of one name, are one declaration. */
  readonly parts: string[];
  /** The names in it, each with the module that it is from if that is not `file`. */
  readonly mentions: { name: string; from?: string }[];
}

/** Markdown, from a folder of `.d.ts` files and each entry's file in it. */
export function listApi(folder: string, entries: ReadonlyMap<string, string>): string {
  const modules = new Map<string, ReturnType<typeof parseModule>>();
  function moduleAt(file: string) {
    if (!modules.has(file))
      modules.set(file, parseModule(file, readFileSync(posix.join(folder, file), "utf8")));
    return modules.get(file);
  }

  /** Undefined for another package. */
  function fileOf(specifier: string, importer: string) {
    if (!specifier.startsWith(".")) return entries.get(specifier);
    return posix.join(importer, "..", specifier).replace(/\.[jt]s$/, ".d.ts");
  }

  function find(file: string | undefined, name: string): Declaration | undefined {
    if (file === undefined) return undefined;
    const { declarations, links, stars } = moduleAt(file);
    const link = links.get(name);
    if (link) return find(fileOf(link.from, file), link.name);
    return (
      declarations.get(name) ?? stars.map((from) => find(fileOf(from, file), name)).find(Boolean)
    );
  }

  function exportsOf(file: string): [name: string, text: string, Declaration?][] {
    const { exported, links, stars } = moduleAt(file);
    const own = [...exported].map(([name, isType]) => {
      const found = find(file, name);
      const notes = [
        isType && /^(abstract )?class/.test(found?.parts[0] ?? "") && "// As a type only.",
        found && found.name !== name && `// As ${name}.`,
      ];
      const parts = found?.parts ?? [`export { ${name} } from "${links.get(name)?.from}";`];
      return [name, [...notes.filter(Boolean), ...parts].join("\n"), found];
    });
    return [...own, ...stars.flatMap((from) => exportsOf(fileOf(from, file)))];
  }

  const byName = ([a], [b]) => a.localeCompare(b, "en");
  const listed = [...entries].map(
    ([entry, file]) => [entry, exportsOf(file).sort(byName)] as const,
  );
  const shown = new Set(listed.flatMap(([, exports]) => exports.map(([, , found]) => found)));

  /** What exports are built from without being exported. To change one changes the API too. */
  function reachedFrom(declaration: Declaration | undefined): [string, string][] {
    return (declaration?.mentions ?? []).flatMap(({ name, from }) => {
      const found = find(from ? fileOf(from, declaration.file) : declaration.file, name);
      if (!found || shown.has(found)) return [];
      shown.add(found);
      return [[found.name, found.parts.join("\n")], ...reachedFrom(found)];
    });
  }

  const code = (items) => ["```ts", ...items.map(([, text]) => text), "```"].join("\n");
  const sections = listed.flatMap(([entry, exports]) => {
    const reached = exports.flatMap(([, , found]) => reachedFrom(found)).sort(byName);
    const rest = reached.length > 0 ? ["Used above, but not exported:", code(reached)] : [];
    return [`## ${entry}`, code(exports), ...rest];
  });
  const rows = listed.map(([entry, exports]) => {
    const names = exports.map(([name]) => name).join(", ");
    return `| [${entry}](#${entry.replaceAll("/", "")}) | ${names} |`;
  });
  return `${[HEADING, ["| entry | exports |", "|---|---|", ...rows].join("\n"), ...sections].join("\n\n")}\n`;
}

function parseModule(file: string, source: string) {
  const { program, comments } = parseSync(file, source);
  const declarations = new Map<string, Declaration>();
  const links = new Map<string, { from: string; name: string }>();
  /** Each name, and whether it is exported as a type only. */
  const exported = new Map<string, boolean>();
  const stars: string[] = [];

  for (const node of program.body) {
    if (node.type === "ExportAllDeclaration") stars.push(node.source.value);
    for (const { local, imported, exported: as, exportKind } of node.specifiers ?? []) {
      const name = (imported ?? local).name;
      if (node.source) links.set((as ?? local).name, { from: node.source.value, name });
      if (as) exported.set(as.name, [node.exportKind, exportKind].includes("type"));
    }
    const declared = node.declaration ?? node;
    const name = (declared.declarations?.[0] ?? declared).id?.name;
    if (name === undefined) continue;
    if (node.declaration) exported.set(name, false);
    const entry = declarations.get(name) ?? { file, name, parts: [], mentions: [] };
    const alone = { ...program, body: [declared] };
    entry.parts.push(tidy(source, declared, [...comments, ...repetitionsIn(alone)]));
    entry.mentions.push(...mentionsIn(alone));
    declarations.set(name, entry);
  }
  return { declarations, links, exported, stars };
}

function mentionsIn(program) {
  const mentions: Declaration["mentions"] = [];
  const note = (node, from?: string) =>
    node && mentions.push({ name: (node.left ?? node).name, from });
  new Visitor({
    TSTypeReference: (node) => note(node.typeName),
    TSTypeQuery: (node) => note(node.exprName),
    TSInterfaceHeritage: (node) => note(node.expression),
    TSClassImplements: (node) => note(node.expression),
    ClassDeclaration: (node) => note(node.superClass),
    TSImportType: (node) => note(node.qualifier, node.source.value),
  }).visit(program);
  return mentions;
}

/** The parts of a constant's type that say again what another line says. */
function repetitionsIn(program) {
  const cuts = [];
  const own = program.body[0].declarations?.[0].id.typeAnnotation?.typeAnnotation;
  new Visitor({
    TSImportType: visit,
    TSTypeReference: visit,
  }).visit(program);
  function visit(node) {
    const name = (node.qualifier ?? node.typeName)?.name;
    const [first, second, third] = node.typeArguments?.params ?? [];
    // How a scene may write a field follows from its value.
    if (name === "Field" && third) cuts.push({ start: second.end, end: third.end, text: "" });
    // A plugin's definitions are listed with their own entry.
    if (node !== own && second && /^(DefinedComponent|Resource|Table)$/.test(name)) {
      const body = name === "Table" && first.type === "TSLiteralType" ? second : first;
      cuts.push({ start: body.start, end: body.end, text: "…" });
    }
  }
  return own ? cuts : [];
}

/** Without comments, private members or paths, and with a short inner type on one line. */
function tidy(source: string, { start, end }, cuts): string {
  let text = "";
  let at = start;
  for (const cut of cuts.toSorted((a, b) => a.start - b.start)) {
    if (cut.start < at || cut.end > end) continue;
    text += source.slice(at, cut.start) + (cut.text ?? "");
    at = cut.end;
  }
  return (text + source.slice(at, end))
    .split("\n")
    .filter((line) => !/^\s*(#private;|private (?!constructor).*)?$/.test(line))
    .map((line) => line.replace(/^ +/, (indent) => indent.slice(indent.length / 2)))
    .join("\n")
    .replace(/^declare |import\("[^"]*"\)\.|<ArrayBufferLike>/g, "")
    .replace(
      /\{\n([^{}]{1,90})\n *\}/g,
      (_, inner) => `{ ${inner.trim().replace(/\n */g, " ").replace(/;$/, "")} }`,
    );
}
