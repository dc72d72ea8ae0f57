import type { Plugin } from "tickloom";
import { graphics } from "tickloom/systems/graphics";
import { hierarchy } from "tickloom/systems/hierarchy";
import { sound } from "tickloom/systems/sound";

/** These run last, so that children and the camera follow whatever a game moved in this tick. */
export const defaultPlugins: readonly Plugin[] = [hierarchy, graphics, sound];
