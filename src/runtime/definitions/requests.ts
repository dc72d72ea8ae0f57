import { defineComponent } from "../../ecs/definitions.ts";

// Requests that wait for the edge of a tick are tags, so they rewind and save like any component.
export const Enabling = defineComponent("$Enabling");
export const Disabling = defineComponent("$Disabling");
export const Destroying = defineComponent("$Destroying");
