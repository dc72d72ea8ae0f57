export { type Cache, defineCache } from "./definitions/cache.ts";
export type { Catalogue } from "./definitions/catalogue.ts";
export { type Command, CommandRefused, defineCommand } from "./definitions/commands.ts";
export { Edit } from "./definitions/edit.ts";
export {
  type BorrowedOption,
  defineEvent,
  type EmittedEvent,
  type EventType,
  type Watcher,
  watch,
} from "./definitions/events.ts";
export { definePlugin, type Plugin } from "./definitions/plugin.ts";
export { defineSystem, type System, type SystemReport } from "./definitions/system.ts";
export { CONTROLS, GAMEPAD_AXES, GAMEPAD_BUTTONS } from "./input/control-names.ts";
export type { Input } from "./input/input.ts";
export type { Finger, PlayerInput } from "./input/player-input.ts";
export type { Json, JsonObject } from "./json.ts";
export type { Controls } from "./live/controls.ts";
export { createEngine } from "./live/create-engine.ts";
export { defineBehaviour, type Hooks } from "./live/define-behaviour.ts";
export { Engine, type EngineOptions, type EngineStatus } from "./live/engine.ts";
export { combineIo, type Frame, type Io } from "./live/io.ts";
export type { PlayerControls } from "./live/player-controls.ts";
export { TickError } from "./simulation/tick-error.ts";
export { Sketch } from "./sketch.ts";
export {
  defineEffectLog,
  type EffectLog,
  type LoggedEffect,
  secondsSince,
} from "./state/effect-log.ts";
export { defineList, type Items, type List, type ListOptions } from "./state/list.ts";
export type { StateData } from "./state/state-data.ts";
export {
  defineStatePart,
  type StatePart,
  type StatePartFile,
  type StatePartOptions,
} from "./state/state-part.ts";
export { defineKey, type Storage, type StorageChange, type StorageKey } from "./state/storage.ts";
export { defineTransientPart, type TransientPartOptions } from "./state/transient-part.ts";
export type { Backend, World } from "./world.ts";
