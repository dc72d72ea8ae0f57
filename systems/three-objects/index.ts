import { definePlugin } from "tickloom";
import { ThreeObject } from "tickloom/components/three-objects";

/** A game's own three.js objects, tied to entities. It has no systems, and loads no three.js. */
export const threeObjects = definePlugin({ name: "three-objects", components: [ThreeObject] });
