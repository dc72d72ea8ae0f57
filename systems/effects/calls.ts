import {
  type ComponentValues,
  Disabled,
  type Easing,
  packColour,
  parseValue,
  type RowOf,
  unknownName,
  type World,
} from "tickloom";
import { Effects } from "tickloom/components/effects";
import { Camera, OnScreen, Rectangle, Text } from "tickloom/components/graphics";
import { checkedParts, familyOf, likenessOf, placeOf, type Whereabouts } from "./likeness.ts";
import {
  type Change,
  type Ghost,
  Ghosts,
  type Look,
  PLAIN,
  type Point,
  Retouches,
} from "./logs.ts";
import type {
  EffectTiming,
  FadeOptions,
  FlashOptions,
  FloatTextOptions,
  PopOptions,
} from "./options.ts";

type Kind = "flash" | "flashScreen" | "pop" | "fadeIn" | "fadeOut" | "floatText";

/** In CSS pixels: wider than any screen. */
const WHOLE_SCREEN = 16_384;
const TOP_LAYER = 32_767;
const TEXT_LAYER = 1000;
const LINES_IN_VIEW = 24;

/** Lights up an entity and its children in a colour, white by default, which then fades. */
export function flash(world: World, id: number, options: FlashOptions = {}): void {
  const { colour = "#ffffff" } = checked(world, "flash", options);
  const from = { ...PLAIN, colour: packColour(colour) };
  retouch(world, id, { ...timing(options, 0.18, "quadIn"), from, to: PLAIN, holds: false });
}

/** Covers the whole picture in a colour, which then fades. Under reduced motion it does not show. */
export function flashScreen(world: World, options: FlashOptions = {}): void {
  const { colour = "#ffffffa0" } = checked(world, "flashScreen", options);
  const cover = Rectangle({ width: WHOLE_SCREEN, height: WHOLE_SCREEN, colour, layer: TOP_LAYER });
  const members = [[cover, OnScreen({ pixels: true })]];
  const to = { ...PLAIN, opacity: 0 };
  haunt(world, {
    ...timing(options, 0.35, "quadOut"),
    from: PLAIN,
    to,
    holds: false,
    members,
    isScreenFlash: true,
  });
}

/** Draws an entity and its children larger for a moment, as for a score that has gone up. */
export function pop(world: World, id: number, options: PopOptions = {}): void {
  const { scale = 1.3 } = checked(world, "pop", options);
  retouch(world, id, {
    ...timing(options, 0.25, "cubicOut"),
    from: { ...PLAIN, scale },
    to: PLAIN,
    holds: false,
  });
}

/** Brings an entity and its children into view. To the rules, it is all there from the start. */
export function fadeIn(world: World, id: number, options: FadeOptions = {}): void {
  const { colour = "#0000" } = checked(world, "fadeIn", options);
  const from = { ...fadedLook(options), colour: packColour(colour) };
  retouch(world, id, { ...timing(options, 0.3, "quadOut"), from, to: PLAIN, holds: true });
}

/**
 * Leaves a copy of how an entity and its children look, which fades away. Despawn the entity in the
 * same tick, or leave it for an afterimage. It also takes parts: `[Position(at), Sprite({ frame })]`.
 */
export function fadeOut(
  world: World,
  what: number | readonly ComponentValues[],
  options: FadeOptions = {},
): void {
  const { colour = "#0000" } = checked(world, "fadeOut", options);
  const isShown = (id: number) => !world.has(id, Disabled);
  const members =
    typeof what === "number"
      ? familyOf(world, what)
          .filter(isShown)
          .map((id) => likenessOf(world, id))
      : [checkedParts(world, what)];
  const from = { ...PLAIN, colour: packColour(colour) };
  const opacityEase = options.ease ? undefined : "linear";
  haunt(world, {
    ...timing(options, 0.4, "quadOut"),
    opacityEase,
    from,
    to: fadedLook(options),
    holds: true,
    members,
  });
}

/** Shows a number or a few words, which rise from an entity or a point and fade. */
export function floatText(
  world: World,
  at: number | Point,
  text: string | number,
  options: FloatTextOptions = {},
): void {
  checked(world, "floatText", options);
  floatFrom(world, whereaboutsOf(at), text, options);
}

function floatFrom(
  world: World,
  from: Whereabouts,
  text: string | number,
  { seconds, delay, ease, x = 0, y, ...style }: FloatTextOptions,
): void {
  const place = placeOf(world, from);
  if (place.length === 0) return;
  const camera = world.resource(Camera);
  const {
    size = camera.height / camera.zoom / LINES_IN_VIEW,
    weight = 800,
    layer = TEXT_LAYER,
  } = style;
  const label = Text({
    ...style,
    value: String(text),
    size,
    weight,
    layer,
    outline: style.outline ?? size / 12,
  });
  haunt(world, {
    ...timing({ seconds, delay, ease }, 0.9, "cubicOut"),
    opacityEase: "quartIn",
    from: PLAIN,
    to: { ...PLAIN, opacity: 0, x, y: y ?? 2 * size },
    holds: false,
    members: [[...place, label]],
  });
}

/** Sets off one of the scene's `"effects"`. Only its `floatText` and `flashScreen` can show at a point. */
export function playEffect(
  world: World,
  name: string,
  at: number | Point = 0,
  text?: string | number,
): void {
  demandPlugin(world, "playEffect");
  const rows = world.table(Effects);
  // An old save holds its old scene, which lacks an effect that the code has gained since.
  if (!rows.has(name)) {
    world.warnings.add(`playEffect: ${unknownName("effect", name, rows.names)}`);
    return;
  }
  showEffect(world, rows.get(name), typeof at === "number" ? at : 0, whereaboutsOf(at), text);
}

/** Shows each kind of effect that a row has. Its text floats `from` a place, and the rest is on `id`. */
export function showEffect(
  world: World,
  effect: RowOf<typeof Effects>,
  id: number,
  from: Whereabouts,
  text: string | number = effect.text ?? "",
): void {
  if (effect.flashScreen) flashScreen(world, effect.flashScreen);
  if (effect.floatText) floatFrom(world, from, text, effect.floatText);
  if (id === 0) return;
  if (effect.flash) flash(world, id, effect.flash);
  if (effect.pop) pop(world, id, effect.pop);
  if (effect.fadeIn) fadeIn(world, id, effect.fadeIn);
  if (effect.fadeOut) fadeOut(world, id, effect.fadeOut);
}

function checked<Options extends object>(world: World, kind: Kind, options: Options): Options {
  demandPlugin(world, kind);
  parseValue(kind, Effects.row.shape[kind], options);
  return options;
}

function demandPlugin(world: World, caller: string): void {
  if (world.scene.catalogue.tables.get(Effects.name) === Effects) return;
  throw new Error(
    `${caller}: the scene lacks the plugin "effects". Add it to "plugins", or to your plugin's "requires".`,
  );
}

function whereaboutsOf(at: number | Point): Whereabouts {
  if (typeof at === "number") return { at, x: 0, y: 0 };
  if (typeof at?.x === "number" && typeof at.y === "number") return { x: at.x, y: at.y };
  throw new Error("floatText: expected an entity's id, or a point such as { x: 3, y: 4 }.");
}

function timing(given: EffectTiming, seconds: number, ease: Easing) {
  return { seconds: given.seconds ?? seconds, delay: given.delay ?? 0, ease: given.ease ?? ease };
}

function fadedLook({ opacity = 0, scale = 1, x = 0, y = 0 }: FadeOptions): Look {
  return { ...PLAIN, opacity, scale, x, y };
}

function retouch(world: World, id: number, change: Change): void {
  if (!world.alive(id)) return;
  const ids = familyOf(world, id);
  const serials = ids.map((member) => world.serials[member]);
  world.part(Retouches).add(change.delay + change.seconds, { ...change, ids, serials });
}

function haunt(world: World, ghost: Ghost): void {
  world.part(Ghosts).add(ghost.delay + ghost.seconds, ghost);
}
