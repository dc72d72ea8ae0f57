export type { Pairs } from "./pairs.ts";
export { defineRelation, type Relation, type RelationOptions } from "./relation.ts";
