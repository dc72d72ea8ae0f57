import type { Object3D } from "three";
import type { World } from "tickloom";
import { Anchor, OnScreen } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { ThreeObject } from "tickloom/components/three-objects";
import { drawnPositions } from "../../corrections.ts";
import { ROUNDING, type View } from "../../view.ts";

const TURN = 2 * Math.PI;

class Pose {
  serial = 0;
  x = 0;
  y = 0;
  z = 0;
  angle = 0;
  scaleX = 1;
  scaleY = 1;

  read(world: World, id: number): this {
    const isPlaced = world.has(id, Position);
    const isScaled = world.has(id, Scale);
    this.serial = world.serials[id];
    this.x = isPlaced ? drawnPositions(world).x[id] : 0;
    this.y = isPlaced ? drawnPositions(world).y[id] : 0;
    this.z = world.columns(ThreeObject).z[id];
    this.angle = world.has(id, Rotation) ? world.columns(Rotation).angle[id] : 0;
    this.scaleX = isScaled ? world.columns(Scale).x[id] : 1;
    this.scaleY = isScaled ? world.columns(Scale).y[id] : 1;
    return this;
  }

  /** Goes a share `lag` of the way back to an earlier pose. A flip is not shown half done. */
  rewind(before: Pose, lag: number): void {
    const swing = this.angle - before.angle;
    this.x += (before.x - this.x) * lag;
    this.y += (before.y - this.y) * lag;
    this.z += (before.z - this.z) * lag;
    this.angle -= (swing - TURN * Math.round(swing / TURN)) * lag;
    if (this.scaleX * before.scaleX >= 0) this.scaleX += (before.scaleX - this.scaleX) * lag;
    if (this.scaleY * before.scaleY >= 0) this.scaleY += (before.scaleY - this.scaleY) * lag;
  }
}

/** Places objects between two ticks, by the rules that the vertex prelude has for drawables. */
export class Poses {
  /** By id, as the last tick began. */
  readonly #before = new Map<number, Pose>();
  readonly #shown = new Pose();

  constructor(private readonly world: World) {}

  beginTick(): void {
    for (const pose of this.#before.values()) pose.serial = 0;
    for (const id of this.world.query(ThreeObject)) {
      this.#before.set(id, (this.#before.get(id) ?? new Pose()).read(this.world, id));
    }
    for (const [id, { serial }] of this.#before) if (serial === 0) this.#before.delete(id);
  }

  place(object: Object3D, id: number, view: View, alpha: number): void {
    const pose = this.#shown.read(this.world, id);
    const before = this.#before.get(id);
    const hasTravelled =
      before?.serial === pose.serial &&
      Math.hypot(pose.x - before.x, pose.y - before.y) <= view.longestStep;
    if (hasTravelled && alpha < 1) pose.rewind(before, 1 - alpha);
    const { x, y, z, angle, scaleX, scaleY } = pose;
    if (view.snaps) object.position.set(Math.floor(x + ROUNDING), Math.floor(y + ROUNDING), z);
    else object.position.set(x, y, z);
    object.rotation.z = angle;
    object.scale.set(scaleX, scaleY, Math.sqrt(Math.abs(scaleX * scaleY)));
    if (this.world.has(id, OnScreen)) this.#anchor(object, id, view);
  }

  /** The screen's objects are measured from its middle, in the units of a camera at a zoom of 1. */
  #anchor({ position, scale }: Object3D, id: number, view: View): void {
    const { anchor, pixels } = this.world.columns(OnScreen);
    const unit = pixels[id] ? view.pixelRatio / view.screenScale : 1;
    position.multiplyScalar(unit);
    scale.multiplyScalar(unit);
    // Anchors are listed row by row from the top left.
    const across = (anchor[id] % 3) - (Anchor.centre % 3);
    const up = Math.floor(Anchor.centre / 3) - Math.floor(anchor[id] / 3);
    position.x += (across * (view.width / 2 - view.barX)) / view.screenScale;
    position.y += (up * (view.height / 2 - view.barY)) / view.screenScale;
  }
}
