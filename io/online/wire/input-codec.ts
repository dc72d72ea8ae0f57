import {
  CONTROLS,
  frozenJson,
  GAMEPAD_AXES,
  type JsonObject,
  ownInputProblem,
  type Scene,
  type TickInput,
} from "tickloom";
import { type Reader, Writer } from "./bytes.ts";

/** Of one player in one step. */
export const MOST_CHANGES = 256;
export const MOST_COMMANDS = 64;
export const LARGEST_COMMANDS = 64 * 1024;
const LONGEST_NAME = 256;

/** A stick's level is sent in one byte, as a multiple of 1 / this. */
export const STICK_STEPS = 128;

/** How a level is written: the first three take no bytes. */
const FORMS = ["zero", "one", "minusOne", "stick", "f32", "f64"] as const;

/** A step that has input, and that input. */
export type Entry = readonly [step: number, input: TickInput];

export function actionsOf({ data }: Scene): string[] {
  return Object.keys(data.tables?.input ?? {}).sort();
}

/** Turns own inputs into bytes and back, exactly. Both ends make it from the same scene's actions. */
export class InputCodec {
  /** What changes in every tick comes first, where its code takes one byte. */
  readonly #names: readonly string[];
  readonly #codes: ReadonlyMap<string, number>;
  readonly #encoded = new WeakMap<TickInput, Uint8Array>();

  constructor(actions: readonly string[]) {
    this.#names = [...new Set([...GAMEPAD_AXES, "PointerX", "PointerY", ...actions, ...CONTROLS])];
    this.#codes = new Map(this.#names.map((name, index) => [name, index + 1]));
  }

  /** An input is sent many times over, and encoded once. */
  encode(input: TickInput): Uint8Array {
    let bytes = this.#encoded.get(input);
    if (bytes) return bytes;
    const changes = Object.entries(input.controls ?? {});
    const writer = new Writer().varint(changes.length * 2 + (input.commands ? 1 : 0));
    for (const [name, level] of changes) this.#writeChange(writer, name, level);
    if (input.commands) {
      writer.text(JSON.stringify(input.commands.map(({ name, values }) => [name, values])));
    }
    bytes = writer.finish();
    this.#encoded.set(input, bytes);
    return bytes;
  }

  /** Throws at anything but one player's own input, within the limits. */
  decode(reader: Reader): TickInput {
    const header = reader.varint();
    const count = Math.floor(header / 2);
    if (header === 0) throw new Error("an input is empty.");
    if (count > MOST_CHANGES) throw new Error(`an input changes over ${MOST_CHANGES} controls.`);
    const changes = Array.from({ length: count }, () => this.#readChange(reader));
    const input = {
      ...(count > 0 && { controls: Object.fromEntries(changes) }),
      ...(header % 2 === 1 && { commands: readCommands(reader) }),
    };
    const problem = ownInputProblem(input);
    if (problem) throw new Error(problem);
    return input;
  }

  /** The entries follow the step `after`, in order. */
  writeEntries(writer: Writer, after: number, entries: readonly Entry[]): void {
    let previous = after;
    for (const [step, input] of entries) {
      writer.varint(step - previous).append(this.encode(input));
      previous = step;
    }
  }

  readEntry(reader: Reader, after: number, last: number): Entry {
    const step = after + reader.varint();
    if (step === after || step > last) throw new Error("an input is outside its range of steps.");
    return [step, this.decode(reader)];
  }

  #writeChange(writer: Writer, name: string, level: number): void {
    const code = this.#codes.get(name) ?? 0;
    const form = formOf(level);
    writer.varint(code * FORMS.length + FORMS.indexOf(form));
    if (code === 0) writer.text(name);
    if (form === "stick") writer.byte(level * STICK_STEPS + STICK_STEPS);
    else if (form === "f32") writer.float(level, 4);
    else if (form === "f64") writer.float(level, 8);
  }

  #readChange(reader: Reader): [name: string, level: number] {
    const header = reader.varint();
    const code = Math.floor(header / FORMS.length);
    const name = code === 0 ? reader.text(LONGEST_NAME) : this.#names[code - 1];
    if (name === undefined) throw new Error("it names a control that does not exist.");
    // Adding zero turns -0, which a recording cannot hold, into 0.
    return [name, readLevel(reader, FORMS[header % FORMS.length]) + 0];
  }
}

function formOf(level: number): (typeof FORMS)[number] {
  if (level === 0) return "zero";
  if (Math.abs(level) === 1) return level > 0 ? "one" : "minusOne";
  if (Math.abs(level) < 1 && Number.isInteger(level * STICK_STEPS)) return "stick";
  return Math.fround(level) === level ? "f32" : "f64";
}

function readLevel(reader: Reader, form: (typeof FORMS)[number]): number {
  if (form === "stick") return (reader.byte() - STICK_STEPS) / STICK_STEPS;
  if (form === "f32" || form === "f64") return reader.float(form === "f32" ? 4 : 8);
  return { zero: 0, one: 1, minusOne: -1 }[form];
}

function readCommands(reader: Reader): TickInput["commands"] {
  const list: unknown = JSON.parse(reader.text(LARGEST_COMMANDS));
  if (!Array.isArray(list) || list.length === 0 || list.length > MOST_COMMANDS) {
    throw new Error(`an input has from 1 to ${MOST_COMMANDS} commands.`);
  }
  return list.map((command: unknown) => {
    const [name, values] = Array.isArray(command) ? command : [];
    const isObject = typeof values === "object" && values !== null && !Array.isArray(values);
    if (typeof name !== "string" || name.length > LONGEST_NAME || !isObject) {
      throw new Error("a command is a name and its values.");
    }
    return { name, values: frozenJson(values, "A command") as JsonObject };
  });
}
