import { definePlugin } from "tickloom";

export const sound = definePlugin({ name: "sound" });
