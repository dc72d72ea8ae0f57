// The members of an export: methods, properties, a component's fields, a function's options.
import { type Declaration, type Module, nameIn } from "./declarations.ts";

export interface Member {
  readonly name: string;
  readonly node;
  readonly module: Module;
}

/** Whether to look inside a declaration that a type mentions, or (`isBase`) is built on. */
export type Follow = (declaration: Declaration, isBase: boolean) => boolean;

export function membersOf(declaration: Declaration, follow: Follow): Member[] {
  // A type may mention itself.
  const further: Follow = (next, isBase) => next !== declaration && follow(next, isBase);
  return declaration.parts.flatMap(({ node }) => membersIn(node, declaration.module, further));
}

export function membersIn(node, module: Module, follow: Follow, isBase = false): Member[] {
  const within = (nodes, asBase = false) =>
    nodes.flatMap((inner) => (inner ? membersIn(inner, module, follow, asBase) : []));
  const own = (nodes) =>
    nodes.filter(isPublic).map((it) => ({ name: keyOf(it), node: it, module }));

  switch (node.type) {
    case "ClassDeclaration":
    case "TSInterfaceDeclaration":
      return [...own(node.body.body), ...within(node.extends ?? [node.superClass], true)];
    case "TSTypeLiteral":
      return fieldValueOf(node) ? within([fieldValueOf(node)]) : own(node.members);
    case "TSTypeAliasDeclaration":
      return within([node.typeAnnotation], true);
    case "TSUnionType":
    case "TSIntersectionType":
      return within(node.types, isBase);
    case "VariableDeclaration":
      return within([node.declarations[0].id.typeAnnotation]);
    case "TSTypeReference":
    case "TSImportType":
    case "TSTypeQuery":
    case "TSInterfaceHeritage":
    case "Identifier":
      return referenced();
    default: {
      const { params = [], returnType, typeAnnotation, elementType } = node.value ?? node;
      const parameters = params.map((it) => it.typeAnnotation);
      return within([...parameters, returnType, typeAnnotation, elementType]);
    }
  }

  function referenced(): Member[] {
    const types = node.typeArguments?.params ?? [];
    const [first, second] = types;
    const isNamed = ({ name }) => stringsIn(second).some(({ value }) => value === name);
    switch (nameIn(node)) {
      case "Pick":
        return within([first], true).filter(isNamed);
      case "Omit":
        return within([first], true).filter((member) => !isNamed(member));
      case "Record":
        return stringsIn(first).map((key) => ({ name: key.value, node: key, module }));
      // The other arguments say how a field is stored and written, which follows from the first.
      case "Field":
        return within([first]);
      // A plugin's argument repeats its components, which are exports themselves.
      case "Plugin":
        if (!isBase) return [];
    }
    const found = module.resolve(node);
    const inside = found && follow(found, isBase) ? membersOf(found, follow) : [];
    return [...inside, ...within(types)];
  }
}

/** The type of a field's value, whether the compiler wrote `Field<…>` or spelt that out. */
export function fieldValueOf(type) {
  if (type && nameIn(type) === "Field") return type.typeArguments?.params[0];
  const typeAt = (object, key: string) =>
    object?.members?.find((it) => keyOf(it) === key)?.typeAnnotation?.typeAnnotation;
  const types = typeAt(type, "shape") && typeAt(type, "types");
  return typeAt(types?.types?.[0] ?? types, "value");
}

function isPublic({ key, accessibility, type }): boolean {
  return key?.type !== "PrivateIdentifier" && accessibility !== "private" && type !== "StaticBlock";
}

function keyOf({ key, computed, type }): string {
  if (!key) return type === "TSIndexSignature" ? "[]" : "()";
  const name = key.name ?? key.value ?? key.property.name;
  return computed ? `[${name}]` : `${name}`;
}

function stringsIn(type): { value: string }[] {
  return (type.types ?? [type]).flatMap(({ literal }) => literal ?? []);
}
