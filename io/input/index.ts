export { createInput, type InputDevices, type InputOptions } from "./devices.ts";
export { isTyping } from "./focus.ts";
