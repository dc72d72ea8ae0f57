import { type Field, unknownName, valueProblem, type World } from "tickloom";

/** One element of a field from the text typed for it. Throws what is wrong with it. */
export function parseTyped(world: World, field: Field, text: string): unknown {
  const value = meaningOf(world, field, text);
  const problem = valueProblem({ ...field, length: undefined }, value);
  if (problem) throw new Error(problem);
  return value;
}

function meaningOf(world: World, { shape }: Field, typed: string): unknown {
  const text = typed.trim();
  // Full-width digits, and the minus sign of typeset text.
  const plain = text.normalize("NFKC").replace("−", "-");
  switch (shape.kind) {
    case "number":
      if (plain.includes(",")) throw new Error("write decimals with a point, and no commas.");
      return plain === "" || Number.isNaN(Number(plain)) ? text : Number(plain);
    case "colour":
      return plain.replace(/^#?/, "#");
    case "entity": {
      const id = world.named(text) || Number(/^#?(\d*)$/.exec(plain)?.[1]);
      if (id === 0 || (id < world.idLimit && world.alive(id))) return id;
      throw new Error("no living entity has that name or id.");
    }
    case "row": {
      const rows = world.table(shape.table);
      if (text === "" || rows.has(text)) return text || null;
      throw new Error(unknownName("row", text, rows.names));
    }
    default:
      return typed;
  }
}
