import type { Object3D, WebGLRenderer } from "three";
import type { Plugin, World } from "tickloom";
import type { Feed } from "./feed/feed.ts";
import type { Batch } from "./feed/order.ts";
import type { Brush, Painter, Uniforms } from "./painters/painter.ts";
import type { ImageCache, ImageOptions } from "./pictures/image-cache.ts";
import type { SpriteAtlas } from "./pictures/sprite-atlas.ts";
import type { RenderStats } from "./stats.ts";
import type { View, Viewer } from "./view.ts";

/** The entry file of a folder in `features/`. It is fetched when a scene first has its plugin. */
export interface FeatureModule {
  readonly plugin: Plugin;
  /** Fetches what a scene needs before it is first drawn. Gives undefined if it has all, and never rejects. */
  load?(world: World, images: ImageCache): Promise<void> | undefined;
  /** Called for each world that has the plugin, and again after a lost context. */
  create(context: FeatureContext): Feature;
  /** As much of it as applies to the copies that fade out, which have a world of their own. */
  createForCopies?(context: FeatureContext): Feature;
}

export interface FeatureContext {
  readonly world: World;
  readonly gl: WebGLRenderer;
  readonly images: ImageCache;
  readonly atlas: SpriteAtlas;
  /** The view, as the vertex prelude names it. */
  readonly viewUniforms: Uniforms;
  readonly options: ImageOptions;
  readonly stats: RenderStats;
  /** All of the world's. */
  readonly modules: readonly FeatureModule[];
}

/** What an optional plugin adds to the picture. */
export interface Feature {
  /** Further kinds of drawable. Called once for the world and once for the screen. */
  painters?(shared: Uniforms): Painter[];
  /** Called before each drawing, once the view's uniforms are set. It may draw to targets of its own. */
  objects?(view: View, alpha: number): LayeredObject[];
  /** A brush to draw the world's entities with in place of this one: the same for the same. */
  restyle?(brush: Brush, feed: Feed, batch: Batch): Brush;
  /** As `restyle`, but after every feature's, so that it shows whatever those have done. */
  retouch?(brush: Brush): Brush;
  /** Called before each drawing for each kind that has members, before its painter's `prepare`. */
  prepare?(feed: Feed): void;
  /** After `prepare`: the entities that must be drawn however far from the view they stand. */
  displaced?(): readonly number[];
  /** Gives the calls to draw instead of these. It is called last, and may draw to targets of its own. */
  arrange?(calls: readonly DrawCall[]): readonly DrawCall[];
  /** Adds calls for what is no entity's drawable, among those that `arrange` gave. */
  insert?(calls: readonly PaintCall[], view: View): readonly PaintCall[];
  /** The views to draw in place of the main camera's, from the lowest up. There is at least one. */
  views?(main: View, alpha: number, viewer: Viewer): readonly View[];
  /** Moves a view for the eye alone. The pointer is still placed by the view as it was. */
  displace?(view: View, alpha: number): View;
  /** Draws the frame in its own way, such as through targets. Gives false to leave it to the renderer. */
  compose?(frame: Composition): boolean;
  /** A tick is about to run. */
  beginTick?(): void;
  /** The world has changed, by a tick or by a jump. */
  markStale?(): void;
  /** Whether another frame would look better than the last, with nothing changed. */
  wantsRedraw?(): boolean;
  onFontsLoaded?(): void;
  dispose?(): void;
}

/** The two parts of a frame, each drawn to whatever the present target is. */
export interface Composition {
  /** The main camera's. */
  readonly view: View;
  readonly alpha: number;
  drawWorld(): void;
  /** What is fixed to the screen. Call it after `drawWorld`. */
  drawScreen(): void;
}

/** Some of what a brush can draw. Without a feed, it is in the world. */
export interface PaintCall {
  readonly feed?: Feed;
  readonly batch: Batch;
  readonly brush: Brush;
  /** In a sorted layer, what each place of the batch was sorted by. The larger is in front. */
  readonly depthAt?: (place: number) => number;
}

/** Some of one kind's members on one layer, and what draws them. */
export interface DrawCall extends PaintCall {
  readonly feed: Feed;
  /** `brush` itself, unless that draws points. */
  readonly quads: Brush;
}

/** Drawn after the drawables of its layer. */
export interface LayeredObject {
  readonly object: Object3D;
  readonly layer: number;
  readonly onScreen: boolean;
}
