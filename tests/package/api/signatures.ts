// Declarations as a reader wants them: without comments, paths, or what the compiler spelt out.
import { type Module, nameIn } from "./declarations.ts";
import { fieldValueOf } from "./members.ts";

const WIDTH = 100;

/** What a constant is called, by its type. */
export const DEFINITIONS = {
  Command: "command",
  DefinedComponent: "component",
  EventType: "event",
  List: "list",
  Plugin: "plugin",
  Resource: "resource",
  Table: "table",
};

interface Cut {
  readonly start: number;
  readonly end: number;
  readonly text?: string;
}

/** Every reference to a type within a node, the outer before the inner. */
export function referencesIn(node): object[] {
  if (typeof node !== "object" || node === null) return [];
  const kinds = ["TSTypeReference", "TSImportType", "TSTypeQuery", "TSInterfaceHeritage"];
  // How a scene may write a field follows from its value, so the third argument is left out.
  const isField = node.typeArguments && nameIn(node) === "Field";
  const inner = (isField ? node.typeArguments.params.slice(0, 2) : Object.values(node)).flatMap(
    referencesIn,
  );
  return [
    ...(kinds.includes(node.type) ? [node] : []),
    ...(node.superClass ? [node.superClass] : []),
    ...inner,
  ];
}

/** The braces of a class, an interface or an object type, whose members are listed one by one. */
export function bodyOf(node) {
  const type = node.declarations?.[0].id.typeAnnotation?.typeAnnotation ?? node.typeAnnotation;
  return node.body ?? (type?.type === "TSTypeLiteral" ? type : undefined);
}

export function signatureOf(node, module: Module): string {
  const body = bodyOf(node);
  // A definition's fields are listed one by one, too.
  const fields = referencesIn(node.declarations)
    .filter((it) => it.typeArguments && nameIn(it) in DEFINITIONS)
    .map((it) => ({ ...it.typeArguments, text: "<…>" }));
  const text = oneLine(node, module, body ? [{ ...body, text: "{ … }" }] : fields);
  if (text.length <= WIDTH || !node.params?.length) return wrap(text);
  const list = node.params.map((it) => `  ${oneLine(it, module)},\n`).join("");
  const head = oneLine({ ...node, end: node.params[0].start }, module);
  return `${head}\n${list}${oneLine({ ...node, start: node.params.at(-1).end }, module)}`;
}

/** A component's field shows the type of its value, and a table's column only its name. */
export function memberSignature({ name, node, module }): string {
  const type = node.typeAnnotation?.typeAnnotation;
  if (
    node.type === "Literal" ||
    (type && oneLine(type, module).startsWith("z.ZodMini") && !node.readonly)
  )
    return name;
  const value = !node.readonly && fieldValueOf(type);
  return value ? `${name}: ${oneLine(value, module)}` : oneLine(node, module);
}

function oneLine(node, { source, comments }: Module, cuts: Cut[] = []): string {
  const noise = referencesIn(node).flatMap((it): Cut[] => {
    const [first, second, third] = it.typeArguments?.params ?? [];
    return [
      it.qualifier && { start: it.start, end: it.qualifier.start },
      first && nameIn(first) === "ArrayBufferLike" && it.typeArguments,
      nameIn(it) === "Field" && third && { start: second.end, end: third.end },
    ].filter(Boolean);
  });
  let text = "";
  let at = node.start;
  for (const cut of [...cuts, ...noise, ...comments].sort((a, b) => a.start - b.start)) {
    if (cut.start < at || cut.end > node.end) continue;
    text += source.slice(at, cut.start) + (cut.text ?? "");
    at = cut.end;
  }
  return (text + source.slice(at, node.end))
    .replace(/\s+/g, " ")
    .replace(/^declare |[;,](?= \})|;$/g, "");
}

function wrap(text: string): string {
  const at = text.lastIndexOf(" ", WIDTH);
  if (text.length <= WIDTH || at < 2) return text;
  return `${text.slice(0, at)}\n${wrap(` ${text.slice(at)}`)}`;
}
