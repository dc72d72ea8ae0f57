import { inspect } from "node:util";
import { FileError, TickError } from "tickloom";
import { printJson, tell } from "./output.ts";
import { excerptAt, placeOf, plainMessageOf } from "./user-code.ts";

/** A check that ran and found a fault. `details` join the error in the JSON document. */
export class FailedCheck extends Error {
  constructor(
    message: string,
    readonly details: object,
  ) {
    super(message);
  }
}

export interface FailureOptions {
  readonly json: boolean;
  readonly stack: boolean;
}

/** Says what went wrong and, if the user's own code threw, where. */
export function reportFailure(thrown: unknown, { json, stack }: FailureOptions): void {
  const message = plainMessageOf(thrown);
  const place = placeOf(thrown);
  if (stack) tell(inspect(thrown));
  else if (!place) tell(message);
  else tell(`${place.file}:${place.line}:${place.column}: ${message}\n${excerptAt(place)}`);
  if (json) printJson(failureDocument(thrown));
}

export function failureDocument(thrown: unknown): { status: "failed"; error: { message: string } } {
  const error = { message: plainMessageOf(thrown), ...placeOf(thrown), ...detailsOf(thrown) };
  return { status: "failed", error };
}

function detailsOf(thrown: unknown): object {
  if (thrown instanceof FailedCheck) return thrown.details;
  if (thrown instanceof FileError) return { problems: thrown.problems };
  if (!(thrown instanceof TickError)) return {};
  const { system, tick, entity } = thrown;
  return { system, tick, entity };
}
