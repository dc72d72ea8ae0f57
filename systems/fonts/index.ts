import { definePlugin } from "tickloom";
import { Fonts } from "tickloom/components/fonts";
import { fontsKey } from "./fonts-key.ts";

/** A game's own font files and bitmap fonts, for `Text.font` to name. */
export const fonts = definePlugin({ name: "fonts", tables: [Fonts], sceneKeys: [fontsKey] });
