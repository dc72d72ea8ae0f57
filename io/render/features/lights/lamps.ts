import { Not, type World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { OnScreen } from "tickloom/components/graphics";
import { Parent } from "tickloom/components/hierarchy";
import { Light } from "tickloom/components/lights";
import { Position } from "tickloom/components/motion";
import { Bounds } from "../../../../systems/collision/bounds.ts";
import { boxOf, type View, worldAt } from "../../view.ts";
import { TEXELS_GLSL, Texels } from "../particles/texels.ts";
import type { Poses } from "./poses.ts";

/** In one view. Those with the highest ids are left out, or shine with no shadows. */
const MOST_LIGHTS = 4096;
export const MOST_SHADOWED = 256;
/** How far up its parents a light looks for the collider that carries it. */
const MOST_ANCESTORS = 16;
/** No collider is here. */
const NOWHERE = 1e30;
const IN_WORLD = Not(OnScreen);

/** What `Lamps` sends, for a shader. */
export const LAMPS_GLSL = /* glsl */ `
${TEXELS_GLSL}
uniform sampler2D lamps, shadowedLamps;

// Its place, its radius, and its row of the shadow map or -1.
vec4 lampPlace(int lamp) { return texel(lamps, lamp * 4); }
// Its colour times its strength, and its falloff.
vec4 lampColour(int lamp) { return texel(lamps, lamp * 4 + 1); }
// The way that it points, and the cosines of the angles from there at which it is out, and full.
vec4 lampBeam(int lamp) { return texel(lamps, lamp * 4 + 2); }
// Its softness and its height.
vec4 lampShape(int lamp) { return texel(lamps, lamp * 4 + 3); }
// For a row of the shadow map: the lamp, and the middle of the collider that carries it.
vec4 shadowedLamp(int row) { return texel(shadowedLamps, row); }
`;

/** The lights that reach a view, as they are at this moment. */
export class Lamps {
  readonly #lamps = new Texels();
  readonly #shadowed = new Texels();
  readonly uniforms = { lamps: this.#lamps.uniform, shadowedLamps: this.#shadowed.uniform };
  count = 0;
  shadowedCount = 0;
  /** In the view's space. Only what is in it can throw a shadow that shows. */
  readonly reach = new Bounds();
  readonly #shown = new Bounds();
  readonly #lit = new Bounds();
  readonly #light;

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {
    this.#light = world.columns(Light);
  }

  gather(view: View, alpha: number): void {
    const { world, poses, reach } = this;
    const light = this.#light;
    const shown = boundsOf(view, this.#shown);
    const seconds = (world.tick - 1 + alpha) * world.deltaTime;
    const ids = world.query(Light, Position, IN_WORLD);
    reach.clear();
    this.count = this.shadowedCount = 0;

    for (let index = 0; index < ids.length && this.count < MOST_LIGHTS; index++) {
      const id = ids[index];
      poses.find(id);
      const { x, y } = poses;
      const radius = light.radius[id];
      const gapX = Math.max(shown.left - x, x - shown.right, 0);
      const gapY = Math.max(shown.bottom - y, y - shown.top, 0);
      const shows = radius > 0 && gapX * gapX + gapY * gapY < radius * radius;
      if (!(shows && light.strength[id] > 0 && radius < NOWHERE)) continue;

      const isShadowed = light.shadows[id] === 1 && this.shadowedCount < MOST_SHADOWED;
      const time = seconds * light.flickerRate[id];
      const dip = view.reducedMotion ? 0.5 : waver(world.serials[id], time);
      this.#lamps.push(x, y, radius, isShadowed ? this.shadowedCount : -1);
      this.#addColour(id, light.strength[id] * (1 - light.flicker[id] * dip));
      this.#addBeam(id, poses.angle + light.angle[id]);
      this.#lamps.push(light.softness[id], light.height[id], 0, 0);
      if (isShadowed) {
        this.#widenReach(x, y, radius, light.softness[id] * radius);
        this.#addShadowed(id);
      }
      this.count++;
    }
    this.#lamps.send();
    this.#shadowed.send();
  }

  dispose(): void {
    this.#lamps.dispose();
    this.#shadowed.dispose();
  }

  #addColour(id: number, strength: number): void {
    const colour = this.#light.colour[id];
    const level = (strength * (colour & 0xff)) / 255 ** 2;
    const red = (colour >>> 24) * level;
    const green = ((colour >>> 16) & 0xff) * level;
    const blue = ((colour >>> 8) & 0xff) * level;
    this.#lamps.push(red, green, blue, this.#light.falloff[id]);
  }

  #addBeam(id: number, angle: number): void {
    const half = this.#light.cone[id] / 2;
    const full = half * (1 - this.#light.coneSoftness[id]);
    if (half > 0 && half < Math.PI) {
      this.#lamps.push(Math.cos(angle), Math.sin(angle), Math.cos(half), Math.cos(full));
    } else {
      // Every cosine is above these.
      this.#lamps.push(1, 0, -3, -2);
    }
  }

  /** A lamp's rays run from itself to the part of the view that it lights. Soft ones `stray` a little. */
  #widenReach(x: number, y: number, radius: number, stray: number): void {
    const shown = this.#shown;
    const lit = this.#lit;
    lit.left = Math.min(x, Math.max(x - radius, shown.left));
    lit.right = Math.max(x, Math.min(x + radius, shown.right));
    lit.bottom = Math.min(y, Math.max(y - radius, shown.bottom));
    lit.top = Math.max(y, Math.min(y + radius, shown.top));
    lit.pad(stray);
    this.reach.include(lit);
  }

  #addShadowed(light: number): void {
    const { world, poses } = this;
    const carrier = this.#carrierOf(light);
    this.shadowedCount++;
    if (carrier === 0) {
      this.#shadowed.push(this.count, NOWHERE, NOWHERE, 0);
      return;
    }
    const { offsetX, offsetY } = world.columns(Collider);
    poses.place(carrier);
    this.#shadowed.push(this.count, poses.x + offsetX[carrier], poses.y + offsetY[carrier], 0);
  }

  /** The light's own entity or its nearest parent that has a collider, or 0. */
  #carrierOf(light: number): number {
    const { world } = this;
    for (let id = light, step = 0; id !== 0 && step <= MOST_ANCESTORS; step++) {
      if (world.has(id, Collider)) return id;
      id = world.has(id, Parent) ? world.columns(Parent).entity.get(id) : 0;
    }
    return 0;
  }
}

/** The upright box around what a view shows, in its own space. */
function boundsOf(view: View, into: Bounds): Bounds {
  const { x, y, width, height } = boxOf(view);
  const middle = worldAt(view, x + width / 2, y + height / 2);
  const [cos, sin] = [Math.abs(Math.cos(view.angle)), Math.abs(Math.sin(view.angle))];
  const halfWidth = (width * cos + height * sin) / view.scale / 2;
  const halfHeight = (width * sin + height * cos) / view.scale / 2;
  return into.setAround(middle.x - view.x, middle.y - view.y, halfWidth, halfHeight);
}

/** From 0 to 1, smoothly, with a new aim at each whole `time` and a quicker tremble on top. */
function waver(seed: number, time: number): number {
  return 0.7 * noise(seed, time + seed * 0.37) + 0.3 * noise(~seed, time * 2.3);
}

function noise(seed: number, time: number): number {
  const step = Math.floor(time);
  const share = time - step;
  const from = chance(seed, step);
  return from + (chance(seed, step + 1) - from) * share * share * (3 - 2 * share);
}

function chance(seed: number, step: number): number {
  const wave = Math.sin(seed * 78.233 + step * 12.9898) * 43758.5453;
  return wave - Math.floor(wave);
}
