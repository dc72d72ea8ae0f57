import { type Columns, cos, tan, type World } from "tickloom";
import { Body, Response } from "tickloom/components/collision";
import { Slope } from "tickloom/components/slopes";
import { Statics } from "../collision/collider-index.ts";
import type { Pairing } from "../collision/pairing.ts";
import { Surroundings } from "../collision/surroundings.ts";
import type { Normal } from "../collision/touches.ts";
import { Motion, TickWorkspace, TOUCH_SKINS } from "../collision/workspace.ts";
import { SlopePairing } from "./slope-pairing.ts";

/** Radians beyond `maxSlope` that still pass, so that ground of just that angle does. */
const LEEWAY = 0.002;
/** The most that is added to that for what a circle feels. */
const ROUND_LEEWAY = 0.05;
/** Of a body's height: the highest step that is no more than a badly joined seam. */
const LIP = 1 / 32;

/** A body's surroundings, where some solids may be slopes. */
export class Terrain extends Surroundings {
  /** Whether the body keeps its footing on slopes, as one that slides and has gravity does. */
  walks = false;
  /** For such a body: how far its steepest ground rises in a unit across. */
  maxRise = 0;
  lip = 0;
  #leastNormalY = 0;
  /** The angle that those two were worked out for. */
  #angle = -1;
  /** Radians by which a corner that a circle feels may seem steeper than the ground that it is on. */
  #feel = 0;
  readonly #pairing: SlopePairing;
  readonly #bodies: Columns<typeof Body.fields>;

  constructor(
    private readonly world: World,
    pairing = new SlopePairing(world),
  ) {
    super(world.cache(TickWorkspace), world.cache(Statics), pairing);
    this.#pairing = pairing;
    this.#bodies = world.columns(Body);
  }

  override begin(body: number): void {
    super.begin(body);
    const { response, gravity, maxSlope } = this.#bodies;
    this.walks = response[body] === Response.slide && gravity[body] > 0;
    if (!this.walks) return;
    const { shapes } = this.workspace;
    const radius = shapes.radius(body);
    this.#feel = radius > 0 ? Math.sqrt((2 * TOUCH_SKINS * this.skin) / radius) : 0;
    const angle = maxSlope[body] + LEEWAY + Math.min(this.#feel, ROUND_LEEWAY);
    if (angle !== this.#angle) {
      this.#angle = angle;
      this.#leastNormalY = cos(angle);
      this.maxRise = tan(angle);
    }
    this.lip = 2 * LIP * shapes.reachY(body) + 2 * TOUCH_SKINS * this.skin;
  }

  override pairWith(solid: number): Pairing {
    this.#pairing.fit(this.body, solid);
    return super.pairWith(solid);
  }

  /** Whether a slope is among the solids covered. To a circle that walks, any corner is one. */
  get hasSlope(): boolean {
    if (this.walks && this.#feel > 0) return true;
    const { ids, length } = this.solids;
    for (let index = 0; index < length; index++) if (this.world.has(ids[index], Slope)) return true;
    return false;
  }

  isWalkable({ normalY }: Normal): boolean {
    return normalY >= this.#leastNormalY;
  }

  /** Whether a surface that the body touches is surely too steep to walk on. */
  isSteep({ normalY }: Normal): boolean {
    return normalY < this.#leastNormalY - Math.min(this.#feel, 4 * ROUND_LEEWAY);
  }

  /** No position lies exactly on a slanted side. And a body is lifted out of ground, lest it creep. */
  override deepestOverlap(): number {
    const solid = super.deepestOverlap();
    if (solid === 0 || !this.hasSlope) return solid;
    if (this.depth < this.skin / 2) return 0;
    if (this.walks && this.isWalkable(this)) {
      this.depth /= this.normalY;
      this.normalX = 0;
      this.normalY = 1;
    }
    return solid;
  }

  /** A body that is shoved out of the ground and turned aside must not be turned back into it. */
  override sink(moveX: number, moveY: number, passing = 0): number {
    const isGround = passing !== 0 && this.workspace.motion[passing] === Motion.still;
    return super.sink(moveX, moveY, isGround ? 0 : passing);
  }

  /** In a narrow wedge, backing off one side again and again would work the body into the other. */
  override backOff(): void {
    const { share, normalX, normalY, skin } = this;
    this.sink(normalX * skin, normalY * skin);
    this.share = share;
    this.normalX = normalX;
    this.normalY = normalY;
  }

  /** After `sink`: lifts the body to the surface of the floor that it hit. */
  standOn(floor: number): void {
    this.y -= Math.max(this.pairWith(floor).distance(), -2 * this.skin) / this.normalY;
  }

  /** Puts the body on ground that it can walk on, and gives that. With none in reach, it gives 0. */
  drop(reach: number): number {
    const { y } = this;
    const hit = this.sink(0, -reach);
    // At the foot of a steep side, it may come to that a hair before the ground.
    const floor = hit === 0 || this.isWalkable(this) ? hit : this.#footing();
    if (floor === 0) this.y = y;
    else this.standOn(floor);
    return floor;
  }

  /** Ground that the body touches and can walk on, or 0. The lowest id, of several. */
  #footing(): number {
    const { ids, length } = this.solids;
    let floor = 0;
    for (let index = 0; index < length; index++) {
      const solid = ids[index];
      if (floor !== 0 && solid > floor) continue;
      const pairing = this.pairWith(solid);
      if (!(pairing.gap() <= this.skin) || pairing.isCornerToCorner(this.skin)) continue;
      if (!this.isWalkable(pairing) || !this.resists(solid, pairing)) continue;
      floor = solid;
      this.normalX = pairing.normalX;
      this.normalY = pairing.normalY;
    }
    return floor;
  }
}
