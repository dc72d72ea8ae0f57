import { XMLParser, XMLValidator } from "fast-xml-parser";
import { FileError, messageOf } from "tickloom";
import { DEEPEST_ELEMENTS } from "../../maps/limits.ts";

export interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Element[];
  readonly text: string;
  /** Where it starts in the file's text. */
  readonly offset: number;
}

type ParsedNode = Record<string | symbol, unknown>;

const ATTRIBUTES = ":@";
const TEXT = "#text";
const METADATA = XMLParser.getMetaDataSymbol() as symbol;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignoreDeclaration: true,
  ignorePiTags: true,
  parseTagValue: false,
  trimValues: false,
  // Without this, numeric references such as &#10; are left as they are.
  htmlEntities: true,
  captureMetaData: true,
  maxNestedTags: DEEPEST_ELEMENTS,
});

/** The root element. Throws a `FileError` if the text is not well-formed XML. */
export function parseXml(file: string, text: string): Element {
  const fault = (message: string, position = {}) =>
    new FileError([{ file, ...position, path: "", message }]);
  if (text.includes("<!ENTITY"))
    throw fault("XML entity declarations are not supported. Save the file with Tiled.");
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { line, col: column = 1, msg, code } = verdict.err;
    const isCutShort = code === "InvalidXml" && msg.startsWith("Invalid '[");
    if (isCutShort)
      throw fault("the file ends before its elements are closed. Save it again with Tiled.");
    throw fault(`this is not well-formed XML: ${msg.slice(0, 200)}`, { line, column });
  }
  try {
    return elementsOf(parser.parse(text))[0];
  } catch (thrown) {
    const message = messageOf(thrown);
    throw fault(
      /nested/i.test(message)
        ? `elements nest deeper than the limit of ${DEEPEST_ELEMENTS}.`
        : message,
    );
  }
}

function elementsOf(nodes: readonly ParsedNode[]): Element[] {
  return nodes
    .filter((node) => !(TEXT in node))
    .map((node) => {
      const tag = Object.keys(node).find((key) => key !== ATTRIBUTES) as string;
      const content = node[tag] as ParsedNode[];
      return {
        tag,
        attributes: (node[ATTRIBUTES] ?? {}) as Element["attributes"],
        children: elementsOf(content),
        text: content.map((part) => part[TEXT] ?? "").join(""),
        offset: (node[METADATA] as { startIndex: number }).startIndex,
      };
    });
}
