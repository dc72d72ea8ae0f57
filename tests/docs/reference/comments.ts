// Definitions keep no descriptions at run time, so the reference takes them from the source.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync, Visitor } from "vite";

export interface Described {
  readonly about: string;
  aboutField(key: string): string;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

const DEFINES = /^define(Component|Behaviour|Resource|List|Table|Event|Command|SceneKey)$/;

/** What the `.ts` files under these folders define, by "Kind name", in the order written. */
export function describedIn(folders: readonly string[]): Map<string, Described> {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => join(folder, name))
      .sort(),
  );
  return new Map(files.flatMap(describedInFile));
}

function describedInFile(file: string): [string, Described][] {
  const source = readFileSync(file, "utf8");
  const { program, comments } = parseSync(file, source);
  const commentAbove = ({ start }: Span) => {
    const comment = comments.findLast(({ end }) => end <= start);
    if (!comment?.value.startsWith("*") || source.slice(comment.end, start).trim()) return "";
    return comment.value
      .replace(/^\s*\*( -)?/gm, "")
      .replace(/\s+/g, " ")
      .trim();
  };

  const properties: (Span & { key: string })[] = [];
  const calls: (Span & { title: string })[] = [];
  new Visitor({
    Property({ key, start, end }) {
      if (key.type === "Identifier") properties.push({ key: key.name, start, end });
    },
    CallExpression({ callee, start, end }) {
      const kind = callee.type === "Identifier" && DEFINES.exec(callee.name)?.[1];
      const name = /"([^"]+)"/.exec(source.slice(start, end))?.[1];
      if (kind) calls.push({ title: `${kind} ${name}`, start, end });
    },
  }).visit(program);

  const within = (outer: Span) => (inner: Span) =>
    inner.start >= outer.start && inner.end <= outer.end;
  // Fields that several definitions share are written outside all of them.
  const shared = properties.filter((property) => !calls.some((call) => within(call)(property)));
  return calls.map((call) => [
    call.title,
    {
      about: commentAbove(program.body.find((statement) => within(statement)(call)) ?? call),
      aboutField(key) {
        const own = properties.filter(within(call));
        const found = [...own, ...shared].find((property) => property.key === key);
        return found ? commentAbove(found) : "";
      },
    },
  ]);
}
