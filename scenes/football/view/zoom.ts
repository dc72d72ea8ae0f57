import { Match, Pitch } from "tickloom/components/football";
import { Camera } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { panAndZoom, type Stage } from "tickloom/io/browser";
import type { Point, Viewer } from "tickloom/io/render";
import { MARGIN } from "../look/style.ts";

/** A match is in focus from this share of the zoom at which its pitch fills the view. */
const FOCUS_FROM = 0.55;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 6;
const FLIGHT_MS = 700;

/** Moves the viewer freely, and flies it between the whole grid and one pitch. */
export class Zoom {
  /** The match that fills the view, or 0. */
  focus = 0;
  #flight: { readonly from: Viewer; readonly to: Viewer; readonly start: number } | undefined;
  #pressedAt: Point = { x: 0, y: 0 };

  constructor(private readonly stage: Stage) {
    const { canvas, signal } = stage;
    panAndZoom(stage);
    canvas.addEventListener("pointerdown", (event) => this.#onPress(event), { signal });
    canvas.addEventListener("click", (event) => this.#onClick(event), { signal });
    stage.onFrame(() => this.#update());
  }

  get isZoomedIn(): boolean {
    return this.stage.renderer.viewer.zoom > 1;
  }

  toggle(): void {
    if (this.isZoomedIn) this.#flyTo({ x: 0, y: 0, zoom: 1 });
    else this.#visit(this.stage.renderer.viewer);
  }

  #update(): void {
    const { viewer } = this.stage.renderer;
    if (this.#flight) {
      const { from, to, start } = this.#flight;
      const time = Math.min(1, (performance.now() - start) / FLIGHT_MS);
      const eased = time * time * (3 - 2 * time);
      viewer.x = from.x + (to.x - from.x) * eased;
      viewer.y = from.y + (to.y - from.y) * eased;
      // The width in view changes in step with the place, so that the target never leaves the screen.
      viewer.zoom = 1 / (1 / from.zoom + (1 / to.zoom - 1 / from.zoom) * eased);
      if (time === 1) {
        Object.assign(viewer, to);
        this.#flight = undefined;
      }
    }
    const match = this.#matchNearest(viewer);
    this.focus = viewer.zoom >= FOCUS_FROM * this.#zoomToFill(match) ? match : 0;
  }

  #onPress({ clientX, clientY }: PointerEvent): void {
    this.#pressedAt = { x: clientX, y: clientY };
    this.#flight = undefined;
  }

  #onClick({ clientX, clientY }: MouseEvent): void {
    const dragged = Math.abs(clientX - this.#pressedAt.x) + Math.abs(clientY - this.#pressedAt.y);
    if (dragged < CLICK_SLACK) this.#visit(this.stage.renderer.toWorld(clientX, clientY));
  }

  #visit(point: Point): void {
    const match = this.#matchNearest(point);
    this.#flyTo({
      ...this.stage.engine.world.read(match, Position),
      zoom: this.#zoomToFill(match),
    });
  }

  #flyTo(to: Viewer): void {
    this.#flight = { from: { ...this.stage.renderer.viewer }, to, start: performance.now() };
  }

  #matchNearest(point: Point): number {
    const { world } = this.stage.engine;
    const { x, y } = world.columns(Position);
    const away = (id: number) => Math.abs(x[id] - point.x) + Math.abs(y[id] - point.y);
    return world.query(Match).reduce((nearest, id) => (away(id) < away(nearest) ? id : nearest));
  }

  #zoomToFill(match: number): number {
    const { canvas, engine } = this.stage;
    const fit = (width: number, height: number) =>
      Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
    const camera = engine.world.resource(Camera);
    const { length, width } = engine.world.get(match, Pitch);
    return fit(length + 2 * MARGIN.x, width + 2 * MARGIN.y) / fit(camera.width, camera.height);
  }
}
