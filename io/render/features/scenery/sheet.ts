import { Vector2 } from "three";
import { Clips, Frames } from "tickloom/components/graphics";
import { Blend, Layers, Parallax } from "tickloom/components/layers";
import { Position } from "tickloom/components/motion";
import { Scenery, SceneryData } from "tickloom/components/scenery";
import { frameOfClip } from "../../../../systems/graphics/animate.ts";
import { sortFieldOf } from "../../../../systems/layers/sort-field.ts";
import type { FeatureContext, PaintCall } from "../../feature.ts";
import { blendingOf } from "../../painters/blending.ts";
import { type Brush, createBrush, createUniforms, type Uniforms } from "../../painters/painter.ts";
import { SPRITE_POINTS, SPRITE_QUADS } from "../../painters/sprite-shaders.ts";
import { SPRITE, suitsPoints } from "../../painters/sprites.ts";
import type { Point, View } from "../../view.ts";
import { scrolledCentre } from "../layers/styles.ts";
import { TileColumns } from "./columns.ts";
import { type Bounds, cull, encloses, type Found, reachOf, type Tiles } from "./cull.ts";

/** The share of the view by which the list reaches beyond it on each side, to last some frames. */
const MARGIN = 0.06;

/** Draws one entity's scenery. */
export class Sheet {
  readonly #tiles: Tiles;
  readonly #reach: Bounds;
  /** In units, the longest side of any picture; infinite if one is turned. */
  readonly #longestSide: number;
  readonly #uniforms: Uniforms;
  readonly #quads: Brush;
  readonly #points: Brush;
  #columns = new TileColumns(0);
  #listed: { readonly bounds: Bounds; readonly layer: number } | undefined;
  #found: Found = { x: [], y: [], looks: [] };
  /** In a sorted layer, for each of those. */
  #depths: Float32Array | undefined;
  /** By look, what the columns hold. Undefined when they are out of date. */
  #frames: number[] | undefined;
  #opacity: number | undefined;

  /** `data` is the code of its row. */
  constructor(
    private readonly context: FeatureContext,
    private readonly id: number,
    readonly data: number,
  ) {
    this.#tiles = context.world.table(SceneryData).at(data);
    this.#reach = reachOf(this.#tiles);
    this.#longestSide = this.#tiles.looks.reduce(
      (most, { width, height, angle }) => (angle === 0 ? Math.max(most, width, height) : Infinity),
      0,
    );
    const own = {
      viewCentre: { value: new Vector2() },
      viewCentreRest: { value: new Vector2() },
      tickLeft: { value: 0 },
      onScreen: { value: false },
    };
    this.#uniforms = {
      ...createUniforms(SPRITE, { ...context.viewUniforms, ...own }),
      ...context.atlas.uniforms,
    };
    for (const [name, value] of Object.entries({ scaleX: 1, scaleY: 1, pivotX: 0.5, pivotY: 0.5 }))
      this.#uniforms[name].value = [-1, new Int32Array(Float32Array.of(value).buffer)[0]];
    this.#quads = createBrush(SPRITE, this.#uniforms, SPRITE_QUADS);
    this.#points = createBrush(SPRITE, this.#uniforms, SPRITE_POINTS);
  }

  /** Sends what the view needs to the GPU. Undefined if that is nothing. */
  callFor(view: View): PaintCall | undefined {
    const { id } = this;
    const { world, gl, stats } = this.context;
    const { layer, opacity, tint } = world.columns(Scenery);
    if (opacity[id] <= 0) return undefined;
    const centre = world.has(id, Parallax) ? scrolledCentre(world.read(id, Parallax), view) : view;
    this.#list(view, centre, layer[id]);
    const count = this.#found.looks.length;
    if (count === 0) return undefined;

    this.#dress(opacity[id]);
    this.#demandSharpness(view);
    const uniforms = this.#uniforms;
    stats.uploadedBytes += this.#columns.upload(gl, uniforms);
    uniforms.tint.value = [-1, tint[id] | 0];
    const [x, y] = [Math.fround(centre.x), Math.fround(centre.y)];
    uniforms.viewCentre.value.set(x, y);
    uniforms.viewCentreRest.value.set(centre.x - x, centre.y - y);
    const arePoints = view.angle === 0 && suitsPoints(count, () => this.#longestSide * view.scale);
    const brush = arePoints ? this.#points : this.#quads;
    const mode = world.has(id, Blend) ? world.read(id, Blend).mode : "normal";
    brush.material.setValues(blendingOf(mode));
    const depths = this.#depths;
    const depthAt = depths && ((place: number) => depths[place]);
    return { brush, batch: { layer: layer[id], start: 0, count }, depthAt };
  }

  dispose(): void {
    this.#columns.dispose();
    this.#quads.material.dispose();
    this.#points.material.dispose();
  }

  /** Lists the tiles again when the view has left those listed, or has zoomed well in on them. */
  #list(view: View, centre: Point, layer: number): void {
    const listed = this.#listed;
    const around = (margin: number) => this.#spotsSeen(view, centre, margin);
    const suits = listed && encloses(listed.bounds, around(0));
    if (suits && listed.layer === layer && encloses(around(4 * MARGIN), listed.bounds)) return;
    this.#listed = { bounds: around(MARGIN), layer };
    this.#found = cull(this.#tiles, this.#listed.bounds);
    this.#sort(layer);

    const { x, y, looks: indices } = this.#found;
    const { looks } = this.#tiles;
    if (indices.length > this.#columns.room) {
      this.#columns.dispose();
      this.#columns = new TileColumns(indices.length);
    }
    this.#columns.fill("x", indices.length, (at) => x[at] + looks[indices[at]].x);
    this.#columns.fill("y", indices.length, (at) => y[at] + looks[indices[at]].y);
    for (const name of ["angle", "width", "height", "flipX", "flipY", "flipDiagonal"] as const) {
      const values = looks.map((look) => Number(look[name]));
      this.#columns.fill(name, indices.length, (at) => values[indices[at]]);
    }
    this.#frames = this.#opacity = undefined;
  }

  /** Where the spots lie whose pictures may show. */
  #spotsSeen({ width, height, scale, angle }: View, { x, y }: Point, margin: number): Bounds {
    const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
    // One unit more, since a pixel-perfect camera moves each picture to a whole one.
    const across = ((width * cos + height * sin) * (0.5 + margin)) / scale + 1;
    const up = ((width * sin + height * cos) * (0.5 + margin)) / scale + 1;
    const reach = this.#reach;
    return {
      left: x - across - reach.right,
      right: x + across - reach.left,
      bottom: y - up - reach.top,
      top: y + up - reach.bottom,
    };
  }

  /** A tile has no field but its spot, so by any other it counts as 0. */
  #sort(layer: number): void {
    const { world } = this.context;
    const rules = world.table(Layers);
    const name = rules.names.find((name) => Number(name) === layer);
    const rule = name && sortFieldOf(rules.get(name), world.scene.catalogue);
    this.#depths = undefined;
    if (typeof rule !== "object") return;
    const { x, y, looks } = this.#found;
    const sign = rule.component === Position ? rule.sign : 0;
    const depths = Float32Array.from(rule.field === "x" ? x : y, (value) => sign * value);
    const order = looks.map((_, at) => at).sort((a, b) => depths[a] - depths[b]);
    const inOrder = (values: ArrayLike<number>) => order.map((at) => values[at]);
    this.#found = { x: inOrder(x), y: inOrder(y), looks: inOrder(looks) };
    this.#depths = Float32Array.from(inOrder(depths));
  }

  /** Brings up to date what changes while the view stands still. */
  #dress(opacity: number): void {
    const { world } = this.context;
    const { looks } = this.#tiles;
    const indices = this.#found.looks;
    const frames = looks.map(({ frame, clip }) =>
      clip === undefined
        ? world.table(Frames).codeOf(frame)
        : frameOfClip(world, world.table(Clips).codeOf(clip), world.tick * world.deltaTime),
    );
    if (frames.some((frame, look) => frame !== this.#frames?.[look]))
      this.#columns.fill("frame", indices.length, (at) => frames[indices[at]]);
    if (opacity !== this.#opacity)
      this.#columns.fill("opacity", indices.length, (at) => looks[indices[at]].opacity * opacity);
    this.#frames = frames;
    this.#opacity = opacity;
  }

  #demandSharpness({ scale }: View): void {
    const { atlas, world } = this.context;
    if (!atlas.hasVectors) return;
    for (const { frame, width, height } of this.#tiles.looks) {
      const row = world.table(Frames).get(frame);
      atlas.demand(row.image, (scale * Math.max(width, height)) / Math.max(row.width, row.height));
    }
  }
}
