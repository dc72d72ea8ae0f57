import { valueProblem } from "../../ecs/check-value.ts";
import { checkDefaults, type NoFields } from "../../ecs/definitions.ts";
import { type Fields, text, type Values } from "../../ecs/fields.ts";
import { notInScene } from "../../ecs/state.ts";
import { unknownName, warnOfMisspelling } from "../../text/suggest.ts";
import type { SentCommand } from "../input/input.ts";
import { frozenJson, type JsonObject } from "../json.ts";
import type { World } from "../world.ts";
import { Edit } from "./edit.ts";
import { defaultsOf, defineEvent } from "./events.ts";

/** A typed request that has one rule, whether it comes from a menu or from a system. */
export interface Command<F extends Fields = Fields> {
  readonly kind: "command";
  readonly name: string;
  readonly fields: F;
  /** The reason to turn the command down, which `CommandRefused` then carries. It only reads. */
  refuse?(world: World, values: Readonly<Values<F>>, player?: number): string | undefined;
  /** `player` is who sent it, counting from 1. It is 0 for the game's own `world.send`. */
  run(world: World, values: Readonly<Values<F>>, player?: number): void;
}

/** Emitted when a command is turned down, with its name and the reason. */
export const CommandRefused = defineEvent("CommandRefused", { command: text(), reason: text() });

/** For a plugin's `commands`. Send one with `engine.send` or, inside a tick, `world.send`. */
export function defineCommand<F extends Fields = NoFields>(command: {
  readonly name: string;
  readonly fields?: F;
  refuse?(world: World, values: Readonly<Values<F>>, player: number): string | undefined;
  run(world: World, values: Readonly<Values<F>>, player: number): void;
}): Command<F> {
  warnOfMisspelling(command.name, command, ["fields", "refuse", "run"]);
  const fields = command.fields ?? ({} as F);
  checkDefaults(command.name, fields);
  return { ...command, kind: "command", fields };
}

/** What is wrong with the values sent for a command, if anything. */
function commandProblem({ fields }: Command, values: object): string | undefined {
  for (const [key, value] of Object.entries(values)) {
    if (!Object.hasOwn(fields, key)) return unknownName("field", key, Object.keys(fields));
    const problem = value === undefined ? undefined : valueProblem(fields[key], value);
    if (problem) return `${key}: ${problem}`;
  }
  return undefined;
}

function commandNamed(world: World, name: string): Command | undefined {
  return name === Edit.name ? Edit : world.scene.catalogue.commands.get(name);
}

/** A command with its values as a recording holds them. Throws if they could never be right. */
export function toSend(world: World, command: Command, values: object): SentCommand {
  const { name } = command;
  if (!commandNamed(world, name)) throw new Error(notInScene("command", name));
  const problem = commandProblem(command, values);
  if (problem) throw new Error(`Cannot send ${name}: ${problem}`);
  return { name, values: frozenJson(values, name) as JsonObject };
}

/** Runs a command that was sent or recorded. Otherwise emits `CommandRefused`, and gives why. */
export function obey(world: World, sent: SentCommand, player: number): string | undefined {
  const reason = absenceOf(player, world, sent) ?? runUnlessRefused(world, sent, player);
  if (reason !== undefined) world.emit(CommandRefused, { command: sent.name, reason });
  return reason;
}

/** A tool's edit is no player's doing, so it needs nobody to be present. */
function absenceOf(player: number, { input }: World, { name }: SentCommand): string | undefined {
  if (player === 0 || name === Edit.name || input.players[player - 1]?.isPresent) return undefined;
  return `player ${player} is not in the game.`;
}

function runUnlessRefused(
  world: World,
  { name, values: sent }: SentCommand,
  player: number,
): string | undefined {
  const command = commandNamed(world, name);
  if (!command) return unknownName("command", name, world.scene.catalogue.commands.keys());
  const values = { ...defaultsOf(command.fields), ...sent };
  const reason = commandProblem(command, sent) ?? refusalOf(command, world, values, player);
  if (reason === undefined) command.run(world, values, player);
  return reason;
}

function refusalOf(
  command: Command,
  world: World,
  values: Values<Fields>,
  player: number,
): string | undefined {
  const reason: unknown = world.readOnly(
    `A command's "refuse" only reads the world. Make the change in "run".`,
    () => command.refuse?.(world, values, player),
  );
  // `tooMany && "the limit is 10"` would otherwise refuse every time, and give no reason.
  if (reason !== false && reason !== null) return reason as string | undefined;
  throw new Error(`"refuse" gave ${reason}. Give a reason in words, or undefined to accept.`);
}
