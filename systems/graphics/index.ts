import { definePlugin } from "tickloom";
import { Position, Rotation, Scale } from "tickloom/components/motion";

export const graphics = definePlugin({ name: "graphics", components: [Position, Rotation, Scale] });
