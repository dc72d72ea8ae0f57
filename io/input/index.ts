export { createInput, type InputDevices, type InputOptions } from "./devices.ts";
export { isTyping, worksWidget } from "./focus.ts";
