import { defineComponent } from "tickloom";

/** Every one must go into the lake. */
export const Burr = defineComponent("Burr", {});
/** None may sink or crack. */
export const Egg = defineComponent("Egg", {});
export const Stone = defineComponent("Stone", {});
