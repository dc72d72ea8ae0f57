import { type $ZodType, safeParse } from "zod/v4/core";
import { describeIssue, zodMessages } from "../text/zod-messages.ts";

/** Checks data that code gave, such as options, as a scene's would be. The error starts with `owner`. */
export function parseValue<Output>(
  owner: string,
  schema: $ZodType<Output>,
  value: unknown,
): Output {
  const { data, error } = safeParse(schema, value, zodMessages);
  if (error) throw new Error(`${owner}: ${describeIssue(error.issues[0])}`);
  return data;
}
