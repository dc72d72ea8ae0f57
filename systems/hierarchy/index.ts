import { definePlugin } from "tickloom";

export const hierarchy = definePlugin({ name: "hierarchy" });
