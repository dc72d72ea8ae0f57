import type { World } from "tickloom";
import { Candidates } from "../collision/candidates.ts";
import { SlopePairing } from "./slope-pairing.ts";

/** Has queries measure a slope by its outline. The indexes go on finding it by its box. */
export class SlopeCandidates extends Candidates {
  override readonly pairing: SlopePairing;

  constructor(world: World) {
    super(world);
    this.pairing = new SlopePairing(world);
  }

  override measure(id: number): void {
    super.measure(id);
    if (Number.isNaN(this.distance)) return;
    const pairing = this.pair(id);
    if (!pairing.hasSlope) return;
    pairing.halfWidth += this.halfWidth;
    pairing.halfHeight += this.halfHeight;
    pairing.radius += this.radius;
    this.distance = pairing.distance();
  }

  override pair(id: number): SlopePairing {
    this.pairing.fit(0, id);
    super.pair(id);
    return this.pairing;
  }
}
