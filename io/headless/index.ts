export { type HeadlessIo, type HeadlessOptions, headlessIo } from "./headless-io.ts";
export { type InputScript, parseInputScript, type ScriptEntry } from "./script.ts";
