import type { Columns, World } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Slope } from "tickloom/components/slopes";
import { FROM_ABOVE } from "../collision/surroundings.ts";
import { Motion, TOUCH_SKINS, Workspace } from "../collision/workspace.ts";
import { SlopePairing } from "./slope-pairing.ts";

/** Knows when a body is above a one-way slope, and lets it step from a slope on to a ledge. */
export class SlopeWorkspace extends Workspace {
  readonly #pairing: SlopePairing;
  readonly #bodies: Columns<typeof Body.fields>;

  constructor(private readonly world: World) {
    super(world);
    this.#pairing = new SlopePairing(world);
    this.#bodies = world.columns(Body);
  }

  override blocks(solid: number, body: number): boolean {
    if (this.colliders.oneWay[solid] === 0) return true;
    if (this.motion[solid] !== Motion.still) return super.blocks(solid, body);
    const { shapes, paths } = this;
    const pairing = this.#pairing;
    pairing.fit(body, solid);
    shapes.pair(body, solid, pairing);
    pairing.x = paths.startX(body) - shapes.x(solid);
    pairing.y = paths.startY(body) - shapes.y(solid);
    const slack = TOUCH_SKINS * (shapes.skin(body) + shapes.skin(solid));
    if (pairing.hasSlope ? pairing.isAbove(FROM_ABOVE, slack) : super.blocks(solid, body)) {
      return true;
    }
    // It may climb within the tick, or be rounding a corner.
    const gap = pairing.gap();
    if (gap < -slack) return false;
    const floor = this.#bodies.floor.get(body);
    const isClimbing = floor !== 0 && this.world.has(floor, Slope);
    return isClimbing || (gap <= slack && pairing.normalY > FROM_ABOVE);
  }
}
