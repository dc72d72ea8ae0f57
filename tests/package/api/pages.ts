// The API reference, as Markdown.
import { existsSync } from "node:fs";
import { PARTS, type Page, pageOf } from "./contents.ts";
import { type Declaration, type Export, nameIn, type Package } from "./declarations.ts";
import { type Member, membersIn, membersOf } from "./members.ts";
import { bodyOf, DEFINITIONS, memberSignature, referencesIn, signatureOf } from "./signatures.ts";

const NOTICE = "<!-- Made from the source by `npm run api`. Edit the comments there instead. -->";
const INTRODUCTION = `Everything that the package exports, with its comment. To learn the engine, start with
[the guide](guide/1-start.md). For the defaults and limits of components, see the
[scene reference](reference/README.md).`;

const KINDS = {
  ClassDeclaration: "class",
  TSDeclareFunction: "function",
  TSInterfaceDeclaration: "interface",
  TSTypeAliasDeclaration: "type",
};

/** An export, or a type that one mentions and that has no entry. */
type Item = Partial<Export> & { readonly name: string; readonly page: Page };

const byName = (a, b) => a.name.localeCompare(b.name, "en");
const never = () => false;

/** The text of each page, by its path under `docs/`. */
export function referencePages({ exports }: Package): Map<string, string> {
  const items: Item[] = exports.map((it) => ({ ...it, page: pageOf(it) })).sort(byName);
  const homes = new Map(items.toReversed().map((it) => [it.declaration, it]));
  const isExported = (declaration: Declaration) => homes.get(declaration)?.entry !== undefined;
  const order = Object.keys(PARTS);
  const pages = [...new Map(items.map(({ page }) => [page.name, page])).values()].sort(
    (a, b) => order.indexOf(a.part) - order.indexOf(b.part) || byName(a, b),
  );

  /** With those of a base class that cannot be imported. */
  const shownMembers = (declaration: Declaration) =>
    membersOf(declaration, (next, isBase) => isBase && !isExported(next));

  function mentionedBy(declaration: Declaration | undefined): Declaration[] {
    if (!declaration || isDefinition(declaration)) return [];
    const { parts, module } = declaration;
    const places = [...parts.map(({ node }) => ({ node, module })), ...shownMembers(declaration)];
    const found = places.flatMap((it) =>
      referencesIn(it.node).map((node) => it.module.resolve(node)),
    );
    const bases = parts.map(({ node }) => node.superClass && module.resolve(node.superClass));
    const isInlined = (it) => bases.includes(it) && !isExported(it);
    return [...new Set(found)]
      .filter((it) => it && it !== declaration && !isInlined(it))
      .sort(byName);
  }

  // A type that is not exported goes on the first page that mentions it.
  for (const page of pages) {
    const waiting = items.filter((it) => it.page.name === page.name);
    for (const { declaration } of waiting) {
      for (const found of mentionedBy(declaration).filter((it) => !homes.has(it))) {
        const item = { name: found.name, declaration: found, page };
        homes.set(found, item);
        waiting.push(item);
        items.push(item);
      }
    }
  }

  function section(item: Item): string {
    const { declaration, name, page } = item;
    const heading = `### ${headingOf(item)}`;
    if (!declaration) return paragraphs(heading, item.comment, `From \`${item.from}\`.`);
    const { module, parts } = declaration;
    const listsAll = isDefinition(declaration) || parts.some(({ node }) => bodyOf(node));
    const isTypeOnly = item.isValue === false && kindOf(declaration) === "class";
    const related = mentionedBy(declaration).map((it) => linkTo(homes.get(it), page));
    return paragraphs(
      heading,
      item.comment,
      name !== declaration.name && `Another name for \`${declaration.name}\`.`,
      ...parts.flatMap(({ node, comment }) => [
        comment,
        `\`\`\`ts\n${signatureOf(node, module)}\n\`\`\``,
      ]),
      isTypeOnly && "Exported as a type only.",
      memberList(listsAll ? shownMembers(declaration) : membersOf(declaration, never), listsAll),
      related.length > 0 && `See also ${related.join(", ")}.`,
    );
  }

  function pageText(page: Page): string {
    const own = items.filter((it) => it.page.name === page.name).sort(byName);
    const entries = [...new Set(own.flatMap(({ entry }) => entry ?? []))].sort();
    const unexported = own.filter(({ entry }) => !entry);
    const defaults = `reference/${page.name}.md`;
    return paragraphs(
      NOTICE,
      `# API: ${page.title}`,
      `Part of the [API reference](../api.md).${existsSync(`docs/${defaults}`) ? ` Fields have their defaults and limits in the [scene reference](../${defaults}).` : ""}`,
      ...entries.flatMap((entry) => {
        const listed = own.filter((it) => it.entry === entry);
        const contents = listed.map((it) => linkTo(it, page)).join(" · ");
        return [`## From \`${entry}\``, contents, ...listed.map(section)];
      }),
      unexported.length > 0 &&
        "## Supporting types\n\nThe exports above mention these. They cannot be imported by name.",
      ...unexported.map(section),
    );
  }

  const index = Object.entries(PARTS).flatMap(([part, about]) => {
    const rows = pages
      .filter((page) => page.part === part)
      .map(({ name, title }) => {
        const listed = items.filter((it) => it.entry && it.page.name === name);
        return `| [${title}](api/${name}.md) | ${listed.map((it) => it.name).join(", ")} |`;
      });
    return [`## ${part}`, about, ["| page | exports |", "|---|---|", ...rows].join("\n")];
  });
  return new Map([
    ["api.md", `${paragraphs(NOTICE, "# API reference", INTRODUCTION, ...index)}\n`],
    ...pages.map((page) => [`api/${page.name}.md`, `${pageText(page)}\n`] as const),
  ]);
}

/** Without `listsAll`, only those with a comment, since a signature has shown them already. */
function memberList(members: Member[], listsAll: boolean, indent = ""): string {
  const lines = members.flatMap((member) => {
    const { node, module } = member;
    const comment = module.commentAbove(node).replace(/\n(?=.)/g, `\n${indent}  `);
    const inner = memberList(membersIn(node, module, never), false, `${indent}  `);
    if (!listsAll && !comment && !inner) return [];
    const signature = memberSignature(member);
    const code = signature.includes("`") ? `\`\` ${signature} \`\`` : `\`${signature}\``;
    return [`${indent}- ${code}${comment && `\\\n${indent}  ${comment}`}${inner && `\n${inner}`}`];
  });
  return [...new Set(lines)].join("\n");
}

function typeOf(node) {
  const type = node.declarations?.[0].id.typeAnnotation?.typeAnnotation;
  return type?.types?.[0] ?? type;
}

function kindOf(declaration: Declaration | undefined): string {
  if (!declaration) return "export";
  const { node } = declaration.parts[0];
  return KINDS[node.type] ?? DEFINITIONS[nameIn(typeOf(node) ?? {})] ?? "const";
}

function isDefinition(declaration: Declaration): boolean {
  return Object.values(DEFINITIONS).includes(kindOf(declaration));
}

/** The kind keeps `battle` and `Battle` apart, whose anchors would be the same. */
function headingOf({ name, declaration }: Item): string {
  return `${name} (${kindOf(declaration)})`;
}

function linkTo(item: Item, from: Page): string {
  const file = item.page.name === from.name ? "" : `${item.page.name}.md`;
  return `[${item.name}](${file}#${item.name.toLowerCase()}-${kindOf(item.declaration)})`;
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
